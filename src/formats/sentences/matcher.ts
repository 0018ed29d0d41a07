/**
 * Matches words against a grammar that is given as data.
 *
 * A grammar names its phrases in capitals, and gives the wordings of each. A wording is a row of
 * slots. A slot holds one of several words or phrases, as in `with/HAS`, and is marked
 *
 *     x?  if it may be empty      x*  if it may repeat or be empty
 *     &x  if x must come next     !x  if x must not come next
 *
 * The word `#` stands for any number.
 *
 * Every way to fill the slots is tried, and the first that uses up all the words is taken:
 * earlier wordings first, and fuller slots first.
 */
export type Productions = Readonly<Record<string, string | readonly string[]>>;

export class Phrase {
  constructor(
    readonly name: string,
    readonly words: readonly string[],
    private readonly parts: readonly Phrase[],
  ) {}

  /** The outermost phrases of these names within this one, in order. */
  all(...names: string[]): Phrase[] {
    return this.parts.flatMap((part) => (names.includes(part.name) ? [part] : part.all(...names)));
  }

  has(...names: string[]): boolean {
    return this.all(...names).length > 0;
  }
}

interface Slot {
  readonly mark: string;
  readonly choices: readonly string[];
}

/** The first match that was found for each position at which a match can end. */
type Matches = Map<number, readonly Phrase[]>;

export class Grammar {
  private readonly phrases = new Map<string, Slot[][]>();

  constructor(productions: Productions) {
    for (const [name, wordings] of Object.entries(productions)) {
      this.phrases.set(name, [wordings].flat().map(slotsOf));
    }
  }

  /**
   * Matches all the words as the named phrase. `phrase` is undefined if they do not match, and
   * `reached` is the most words that any partial match covered.
   */
  read(name: string, words: readonly string[]): { phrase: Phrase | undefined; reached: number } {
    const matcher = new Matcher(this.phrases, words);
    return { phrase: matcher.match(name, 0).get(words.length)?.[0], reached: matcher.reached };
  }

  /** Whether a phrase of this name occurs anywhere in the words. */
  occurs(name: string, words: readonly string[]): boolean {
    const matcher = new Matcher(this.phrases, words);
    return words.some((_, start) => matcher.match(name, start).size > 0);
  }
}

function slotsOf(wording: string): Slot[] {
  return wording.split(/\s+/).map((slot) => ({
    mark: /[?*&!]/.exec(slot)?.[0] ?? "",
    choices: slot.replace(/[?*&!]/, "").split("/"),
  }));
}

class Matcher {
  reached = 0;
  /** Memoizes the matches of each phrase at each position, which keeps the time polynomial. */
  private readonly known = new Map<string, Matches>();

  constructor(
    private readonly phrases: ReadonlyMap<string, Slot[][]>,
    private readonly words: readonly string[],
  ) {}

  match(choice: string, start: number): Matches {
    const wordings = this.phrases.get(choice);
    if (!wordings) return this.matchWord(choice, start);
    const key = `${choice} ${start}`;
    const matches: Matches = this.known.get(key) ?? new Map();
    if (this.known.has(key)) return matches;
    this.known.set(key, matches);
    for (const slots of wordings) {
      const tried = new Set<number>();
      const fill = (slot: number, position: number, parts: readonly Phrase[]): void => {
        const state = position * (slots.length + 1) + slot;
        if (tried.has(state)) return;
        tried.add(state);
        if (slot === slots.length) {
          if (!matches.has(position))
            matches.set(position, [new Phrase(choice, this.words.slice(start, position), parts)]);
          return;
        }
        const { mark, choices } = slots[slot]!;
        const found = choices.flatMap((each) => [...this.match(each, position)]);
        if (mark === "&" || mark === "!") {
          if (found.length > 0 === (mark === "&")) fill(slot + 1, position, parts);
          return;
        }
        for (const [end, more] of found)
          fill(mark === "*" ? slot : slot + 1, end, [...parts, ...more]);
        if (mark !== "") fill(slot + 1, position, parts);
      };
      fill(0, start, []);
    }
    return matches;
  }

  private matchWord(choice: string, start: number): Matches {
    const word = this.words[start] ?? "";
    if (choice === "#" ? !/^\d+$/.test(word) : choice !== word) return NONE;
    this.reached = Math.max(this.reached, start + 1);
    return new Map([[start + 1, []]]);
  }
}

const NONE: Matches = new Map();
