import { type Rule, totalisticRule } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { at, counted, quote } from "../../core/support/messages.js";
import { ALL_COUNTS } from "./counts.js";
import { type Claim, readSentence, type State } from "./sentence.js";
import { splitSentences } from "./split.js";

/** A cell's next state, with the line that states it. */
interface Transition {
  readonly next: State;
  readonly line: number;
}

/** Keyed by the cell's state, and then by its number of live neighbours or "other". */
type Transitions = Record<State, Map<number | "other", Transition>>;

/** Reads a rule from plain sentences. A cell that no sentence covers keeps its state. */
export function parseRuleFile(text: string, name: string): { rule: Rule; warnings: string[] } {
  const sentences = splitSentences(text, name);
  if (sentences.length === 0) {
    const example = "A dead cell with exactly 3 live neighbours is born.";
    throw new InputError(`${name}: it has no sentences. Write some such as "${example}"`);
  }
  const transitions: Transitions = { live: new Map(), dead: new Map() };
  for (const { text, line, subject } of sentences) {
    const claims = at(`${name}:${line}: cannot read ${quote(text)}`, () =>
      readSentence(text, subject),
    );
    for (const claim of claims) at(`${name}:${line}`, () => record(transitions, claim, line));
  }
  const countsGivingLife = (state: State): number[] =>
    ALL_COUNTS.filter((count) => {
      const transition = transitions[state].get(count) ?? transitions[state].get("other");
      return (transition?.next ?? state) === "live";
    });
  const survival = countsGivingLife("live");
  const rule = totalisticRule(countsGivingLife("dead"), survival);
  const isCovered = transitions.live.has("other") || transitions.live.size === ALL_COUNTS.length;
  if (isCovered || survival.length < ALL_COUNTS.length) return { rule, warnings: [] };

  const noDeaths = `${name}: no live cell can die, since a cell that no sentence covers stays as it is.`;
  const advice = 'Add "All other live cells die." or "All other live cells survive."';
  // Listing the cells that survive suggests that the others were meant to die.
  if (transitions.live.size > 0) throw new InputError(`${noDeaths} ${advice}`);
  return { rule, warnings: [`${noDeaths} ${advice}`] };
}

function record(transitions: Transitions, { state, counts, next }: Claim, line: number): void {
  for (const count of counts === "other" ? [counts] : counts) {
    const earlier = transitions[state].get(count) ?? { next, line };
    transitions[state].set(count, earlier);
    if (earlier.next === next) continue;
    const cell =
      count === "other"
        ? `any other ${state} cell`
        : `a ${state} cell with ${counted(count, "live neighbour")}`;
    throw new InputError(
      `line ${line} contradicts line ${earlier.line}: ${cell} ${fateOf(state, earlier.next)} by ` +
        `line ${earlier.line}, but ${fateOf(state, next)} by line ${line}. Change one of them.`,
    );
  }
}

function fateOf(state: State, next: State): string {
  if (state === "live") return next === "live" ? "survives" : "dies";
  return next === "live" ? "is born" : "stays dead";
}
