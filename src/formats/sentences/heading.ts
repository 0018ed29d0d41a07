// A heading is a line that ends in a colon. It says which cells the sentences below it are about, or
// it is a title. Any word that is not listed here is refused, because it could change the rule, as
// in "Hex Life:" or "Half the time:".
import { RULE_NAMES } from "../../core/notation/names.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { GRAMMAR } from "./grammar.js";
import type { State } from "./sentence.js";
import { wordsOf } from "./words.js";

const HEADING_WORDS = new Set(
  `, ( ) a all an and any applied applies apply are as at automaton board case cellular classic conway
  currently do each every experiment following follows for game generation grid happen happens here how
  if in is it its john law laws life my new next occur of on our rule rules s simple standard state step
  that the then these they this tick to transition transitions version we what when which works`.split(
    /\s+/,
  ),
);

/** Phrases whose words would be refused one by one: "turn" may be a rotation, "second" a time. */
const HEADING_PHRASES =
  /\b((step|point) in time|time step|turn|(first|second|third|fourth) (rule|law|experiment))\b/gi;

/** The names of the rules that sentences can state, which are those that count all 8 neighbours. */
const LIFE_LIKE_NAMES = new RegExp(
  Object.entries(RULE_NAMES)
    .filter(([, notation]) => /^B\d*\/S\d*$/.test(notation))
    .map(([name]) => `\\b${name.replace("-and-", "-(and|&)-").replaceAll("-", "[ -]?")}\\b`)
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "gi",
);

/** Returns the state of the cells that a heading is about, or null for a title. */
export function readHeading(heading: string): State | null {
  const words = wordsOf(heading.replace(HEADING_PHRASES, " ").replace(LIFE_LIKE_NAMES, " "));
  const isKnown = (word: string): boolean =>
    HEADING_WORDS.has(word) ||
    ["STATE", "CELL", "TOPIC"].some((phrase) => GRAMMAR.occurs(phrase, [word]));
  const unknown = words.find((word) => !isKnown(word));
  if (unknown === undefined) return stateNamedIn(words);
  throw new InputError(
    `cannot read the heading ${quote(heading)}: ${quote(unknown)} is not understood. Sentences ` +
      "state a rule on the square grid, with eight neighbours and no chance. Write a heading such " +
      'as "For a live cell:". If this is only a title, start its line with #.',
  );
}

/** Returns null if the words name both states, or neither. */
export function stateNamedIn(words: readonly string[]): State | null {
  // "On" and "off" are common in a title, so they name a state only before "cell" or after "is".
  const relevant = words.filter(
    (word, i) =>
      !/^(on|off)$/.test(word) ||
      /^(is|are)$/.test(words[i - 1] ?? "") ||
      /^cells?$/.test(words[i + 1] ?? ""),
  );
  const [isLive, isDead] = ["ALIVE", "DEAD"].map((phrase) => GRAMMAR.occurs(phrase, relevant));
  if (isLive === isDead) return null;
  return isLive ? "live" : "dead";
}
