// Works out what a sentence says from the phrases that the grammar finds in it.
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { ALL_COUNTS, complement, countsOf } from "./counts.js";
import { diagnose } from "./diagnosis.js";
import { GRAMMAR } from "./grammar.js";
import type { Phrase } from "./matcher.js";
import { wordsOf } from "./words.js";

export type State = "live" | "dead";

/** What a sentence says of the cells in one state. */
export interface Claim {
  readonly state: State;
  /** Numbers of live neighbours; "other" is those that no other sentence covers. */
  readonly counts: readonly number[] | "other";
  readonly next: State;
}

interface Fate {
  readonly next: State | "same";
  /** The states that a sentence is about if it names none. Null means that it must name one. */
  readonly implies: readonly State[] | null;
  /** Set if the fate makes sense for the implied state alone: only a live cell survives. */
  readonly only?: true;
}

const BOTH: readonly State[] = ["live", "dead"];

const FATES: Readonly<Record<string, Fate>> = {
  DEAD_ANYWAY: { next: "dead", implies: BOTH },
  ALIVE_ANYWAY: { next: "live", implies: BOTH },
  UNCHANGED: { next: "same", implies: BOTH },
  SURVIVES: { next: "live", implies: ["live"], only: true },
  STAYS_DEAD: { next: "dead", implies: ["dead"], only: true },
  BORN: { next: "live", implies: ["dead"], only: true },
  BECOMES_ALIVE: { next: "live", implies: ["dead"] },
  DIES: { next: "dead", implies: ["live"] },
  IS_ALIVE: { next: "live", implies: BOTH },
  IS_DEAD: { next: "dead", implies: BOTH },
  LIVES: { next: "live", implies: null },
};

/** `subject` is the state that a heading or an earlier clause gives the sentence's cell, if any. */
export function readSentence(text: string, subject: State | null): Claim[] {
  const words = wordsOf(text);
  const { phrase: sentence, reached } = GRAMMAR.read("SENTENCE", words);
  if (!sentence) throw diagnose(words, reached);

  const [predicate, restated] = predicatesOf(sentence);
  const fate = fateOf(predicate);
  const isOther = sentence.has("OTHERWISE", "OTHER");
  const named = statesNamedIn(sentence);
  const states = checkStates(
    named ?? (subject && [subject]) ?? fate.implies ?? (isOther ? ["live"] : null),
    fate,
  );
  const stated = countsStatedIn(sentence, isOther);
  const [exception] = sentence.all("UNLESS", "ONLY_IF");
  const isExhaustive = exception !== undefined || predicate.has("ONLY");
  const isUnless = exception?.name === "UNLESS";
  if (isExhaustive && !(exception ?? sentence).has("CONDITION")) {
    throw new InputError('its "only" or "unless" lacks a number of neighbours.');
  }
  const isAmbiguous = isExhaustive ? !isUnless : !stated && isOther && states.length > 1;
  if (predicate.has("NOT") && isAmbiguous) {
    throw new InputError('its "not" can be read in two ways. Say what the cell does.');
  }

  const counts = stated && isUnless ? complement(stated) : stated;
  const claims = states.flatMap((state): Claim[] => {
    const next = nextState(predicate, state);
    if (restated.some((again) => nextState(again, state) !== next)) {
      throw new InputError(
        "the words in brackets give the cell another fate. Say one thing a sentence.",
      );
    }
    const claim: Claim = { state, counts: counts ?? (isOther ? "other" : ALL_COUNTS), next };
    // "Survives only if" and "dies unless" also decide the remaining numbers of neighbours.
    return isExhaustive
      ? [claim, { state, counts: complement(counts!), next: opposite(next) }]
      : [claim];
  });
  // "Dies unless it is dead and has 3 neighbours" also decides the fate of every live cell.
  const implied = exception?.has("DESCRIPTION") ? (fate.implies ?? []) : [];
  for (const state of implied.filter((each) => !states.includes(each))) {
    const next = nextState(predicate, state);
    claims.push({ state, counts: ALL_COUNTS, next: isUnless ? next : opposite(next) });
  }
  return claims;
}

/** Returns the sentence's main predicate, and those that restate it in brackets. */
function predicatesOf(sentence: Phrase): [Phrase, Phrase[]] {
  const own = sentence.all("PREDICATE", "ASIDE").find(({ name }) => name === "PREDICATE")!;
  if (own.has("CAN") && !own.has("NOT", "ONLY") && fateOf(own).next === "dead") {
    throw new InputError('"can" leaves it open whether the cell dies. Say what it does.');
  }
  return [own, sentence.all("PREDICATE").filter((predicate) => predicate !== own)];
}

function fateOf(predicate: Phrase): Fate {
  return FATES[predicate.all(...Object.keys(FATES))[0]!.name]!;
}

function nextState(predicate: Phrase, state: State): State {
  const { next } = fateOf(predicate);
  const said = next === "same" ? state : next;
  return predicate.has("NOT") ? opposite(said) : said;
}

function countsStatedIn(sentence: Phrase, isOther: boolean): number[] | null {
  const [condition, second] = sentence.all("CONDITION");
  if (second || sentence.all("UNLESS", "ONLY_IF", "ONLY").length > 1) {
    throw new InputError(
      `${quote((second ?? sentence).words.join(" "))} is not understood beside another condition. ` +
        'Give the neighbours once, as in "2 or 3".',
    );
  }
  if (condition) return countsOf(condition);
  if (isOther || !sentence.has("NEIGHBOUR_WORD")) return null;
  throw new InputError(
    'it mentions neighbours only in its reason. Say how many after "if" or "with".',
  );
}

/** Returns null if the sentence names no state. */
function statesNamedIn(sentence: Phrase): readonly State[] | null {
  const subjects = sentence.all("INTRODUCTION");
  const second =
    subjects.filter((cell) => cell.has("CELL", "OCCUPANT"))[1] ??
    // As in "a cell with 4 neighbours dies, and the others too".
    (sentence.has("CONDITION") && subjects.slice(1).some((cell) => cell.has("OTHER")));
  const namings = sentence.all("INTRODUCTION", "MENTION", "DESCRIPTION");
  const states = BOTH.filter((state) =>
    namings.some((naming) => naming.has(state === "live" ? "ALIVE" : "DEAD")),
  );
  const isEither = sentence.has("EITHER_STATE");
  if (second || (states.length > 1 && !isEither)) {
    throw new InputError("it is about two cells. Write a sentence for each.");
  }
  if (states.length > 0) return states;
  if (isEither) return BOTH;
  return namings.some((naming) => naming.has("OCCUPANT")) ? ["live"] : null;
}

function checkStates(states: readonly State[] | null, fate: Fate): readonly State[] {
  if (!states) throw new InputError('it does not say whether it is about a "live" or "dead" cell.');
  if (fate.only && states.length === 1 && states[0] !== fate.implies![0]) {
    const advice = fate.next === "live" ? '"survives" or "is born"' : '"dies" or "stays dead"';
    throw new InputError(`only a ${fate.implies![0]} cell can do that. Choose ${advice} to match.`);
  }
  return states;
}

function opposite(state: State): State {
  return state === "live" ? "dead" : "live";
}
