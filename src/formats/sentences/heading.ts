// A line that ends in a colon stands over other sentences. It may say which cells they are about, or
// be a title. It may not qualify them, as "Half the time:" would.
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { GRAMMAR } from "./grammar.js";
import type { State } from "./sentence.js";
import { qualifies, wordsOf } from "./words.js";

const PLAIN = new Set(
  `, ( ) a all an and any applied applies apply are as at automaton board case cellular conway currently do
  each every following follows for game generation grid happen happens here how if in is it its john law
  laws life my new next occur of on our rule rules s simple standard state step that the then these they
  this tick to transition transitions we what when which works`.split(/\s+/),
);

const IDLE_IN_A_TITLE = new Set("first second third now only some with".split(" "));

/** The state that a heading names, if any. A doubt is passed to `warn`. */
export function readHeading(heading: string, warn: (doubt: string) => void): State | null {
  const words = wordsOf(
    heading
      .replace(/\b(step|point) in time|time step|\bturn\b/i, "step")
      .replace(/\bday (and|&) night|life without death|live free or die/i, "life"),
  );
  const is = (name: string, word: string): boolean => GRAMMAR.occurs(name, [word]);
  const unknown = words.filter(
    (word) => !PLAIN.has(word) && !["STATE", "CELL", "TOPIC"].some((name) => is(name, word)),
  );
  const state = stateNamedIn(words);
  const isTitle = words.some((word) => /^(rules?|laws?|life|game)$/.test(word));
  // "My second rule" is a title, and "Rules for the second generation" is not.
  const isIdle = (word: string): boolean =>
    isTitle && IDLE_IN_A_TITLE.has(word) && !is("STEP", words[words.indexOf(word) + 1] ?? "");
  const binds = (word: string): boolean => qualifies(word) && !isIdle(word);
  const qualifier = unknown.find((word) => state !== null || binds(word));
  if (qualifier) {
    throw new InputError(
      `cannot read the heading ${quote(heading)}: ${quote(qualifier)} is not understood. Write ` +
        'one such as "For a live cell:". If it is a title or a comment, start its line with #.',
    );
  }
  const isName = (isTitle || words.length === 1) && !unknown.some(qualifies);
  if (unknown.length > 0 && !isName) {
    warn(`${quote(heading)} is taken for a title. To say so, start its line with #.`);
  }
  return state;
}

export function stateNamedIn(words: readonly string[]): State | null {
  // "On" and "off" are common in a title, so they name a state only beside a cell or after "is".
  const telling = words.filter(
    (word, i) =>
      !/^(on|off)$/.test(word) ||
      /^(is|are)$/.test(words[i - 1] ?? "") ||
      /^cells?$/.test(words[i + 1] ?? ""),
  );
  const [isLive, isDead] = ["ALIVE", "DEAD"].map((name) => GRAMMAR.occurs(name, telling));
  if (isLive === isDead) return null;
  return isLive ? "live" : "dead";
}
