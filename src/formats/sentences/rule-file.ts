import { type Rule, totalisticRule } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { at, counted, quote } from "../../core/support/messages.js";
import { ALL_COUNTS } from "./counts.js";
import { type Claim, readSentence, type State } from "./sentence.js";
import { splitSentences } from "./split.js";

interface Ruling {
  readonly next: State;
  readonly line: number;
}

/** Rulings by state, then by number of live neighbours or "other". */
type Rulings = Record<State, Map<number | "other", Ruling>>;

/** The rule that a file of plain sentences states. A cell that none covers stays as it is. */
export function parseRuleFile(text: string, name: string): { rule: Rule; warnings: string[] } {
  const warnings: string[] = [];
  const sentences = splitSentences(text, name, warnings);
  if (sentences.length === 0) {
    const example = "A dead cell with exactly 3 live neighbours is born.";
    throw new InputError(`${name}: it has no sentences. Write some such as "${example}"`);
  }
  const rulings: Rulings = { live: new Map(), dead: new Map() };
  for (const { text, line, subject } of sentences) {
    const claims = at(`${name}:${line}: cannot read ${quote(text)}`, () =>
      readSentence(text, subject, (doubt) => warnings.push(`${name}:${line}: ${doubt}`)),
    );
    for (const claim of claims) at(`${name}:${line}`, () => record(rulings, claim, line));
  }
  const countsGivingLife = (state: State): number[] =>
    ALL_COUNTS.filter((count) => {
      const ruling = rulings[state].get(count) ?? rulings[state].get("other");
      return (ruling?.next ?? state) === "live";
    });
  const survival = countsGivingLife("live");
  const rule = totalisticRule(countsGivingLife("dead"), survival);
  const immortal =
    `${name}: no live cell can die in this rule, ${rule.name}, since a cell that no sentence ` +
    'covers stays as it is. If that is not meant, add "All other live cells die."';
  if (survival.length === ALL_COUNTS.length) warnings.push(immortal);
  return { rule, warnings };
}

function record(rulings: Rulings, { state, counts, next }: Claim, line: number): void {
  for (const count of counts === "other" ? [counts] : counts) {
    const earlier = rulings[state].get(count) ?? { next, line };
    rulings[state].set(count, earlier);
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
