const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

const SIGNS: readonly (readonly [sign: RegExp, words: string])[] = [
  [/<=|≤/g, " at most "],
  [/>=|≥/g, " at least "],
  [/</g, " fewer than "],
  [/>/g, " more than "],
  [/(?<=\d)\+/g, " or more "],
  [/(?<=\d) ?[-‐-―] ?(?=\d)/g, " to "],
  [/n['’]t\b/g, " not"],
  [/\bcannot\b/g, "can not"],
];

/**
 * The words of a sentence that are not yet understood. A reader takes out the phrases it knows, in
 * any order, and whatever is left over is an error: no word is ever passed over unread.
 */
export class Words {
  private text: string;

  constructor(sentence: string) {
    let text = sentence.toLowerCase();
    text = text.replace(/[a-z]+/g, (word) =>
      NUMBERS.includes(word) ? `${NUMBERS.indexOf(word)}` : word,
    );
    for (const [sign, words] of SIGNS) text = text.replace(sign, words);
    this.text = tidy(text.replace(/-(?!\d)|[‐-―:"'‘’“”*_`|]/g, " ").replace(/[,()]/g, " $& "));
  }

  has(phrase: string): boolean {
    return whole(phrase).test(this.text);
  }

  /** Takes out the first match of a regular expression of whole words, leaving `mark` in its place. */
  take(phrase: string, mark = ""): RegExpExecArray | null {
    const match = whole(phrase).exec(this.text);
    if (match) this.text = tidy(this.text.replace(whole(phrase), ` ${mark} `));
    return match;
  }

  takeAll(phrase: string, mark = ""): RegExpExecArray[] {
    const matches: RegExpExecArray[] = [];
    for (let match = this.take(phrase, mark); match; match = this.take(phrase, mark)) {
      matches.push(match);
    }
    return matches;
  }

  get rest(): string {
    return this.text;
  }
}

function whole(phrase: string): RegExp {
  return new RegExp(`(?<![^ ])(?:${phrase})(?![^ ])`);
}

function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export const ALIVE = "(?:live|living|alive|populated|occupied|full|filled|active|on)";
export const DEAD = "(?:dead|empty|unpopulated|unoccupied|vacant|inactive|off)";
export const CELL = "(?:cells?|squares?|spaces?|sites?|locations?)";
