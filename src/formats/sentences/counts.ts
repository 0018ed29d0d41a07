import { InputError } from "../../core/support/input-error.js";
import type { Phrase } from "./matcher.js";

export const ALL_COUNTS: readonly number[] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

const QUANTITIES: Readonly<Record<string, (count: number, a: number, b: number) => boolean>> = {
  AT_MOST: (n, a) => n <= a,
  AT_LEAST: (n, a) => n >= a,
  FEWER: (n, a) => n < a,
  MORE: (n, a) => n > a,
  RANGE: (n, a, b) => n >= a && n <= b,
  ODD: (n) => n % 2 === 1,
  EVEN: (n) => n % 2 === 0,
  ANY: () => true,
  NONE: (n) => n === 0,
  EXACT: (n, a) => n === a,
};

export function complement(counts: readonly number[]): number[] {
  return ALL_COUNTS.filter((count) => !counts.includes(count));
}

/** The numbers of live neighbours that meet a CONDITION. */
export function countsOf(condition: Phrase): number[] {
  const nouns = condition.all("NEIGHBOURS", "NEIGHBOURS_ARE", "NEAR_CELLS");
  const countsDead = condition.has("DEAD");
  if (countsDead && nouns.some((noun) => noun.has("ALIVE") || !noun.has("DEAD"))) {
    throw new InputError("it counts both live and dead neighbours. Count one.");
  }
  const said = evaluate(condition);
  const counts = condition.has("NOT") === condition.has("OTHER_THAN") ? said : complement(said);
  return countsDead ? counts.map((count) => 8 - count) : counts;
}

function evaluate(condition: Phrase): number[] {
  const text = condition
    .all("QUANTITY", "JOIN")
    .flatMap(({ words }) => words)
    .join(" ");
  const quantities = condition.all(...Object.keys(QUANTITIES));
  const joins = condition.all("JOIN").map(({ words }) => words.at(-1));
  const alternatives = [countsIn(quantities[0]!)];
  for (const [i, join] of joins.entries()) {
    const counts = countsIn(quantities[i + 1]!);
    const both = alternatives.at(-1)!.filter((count) => counts.includes(count));
    const areBounds = areBoundsOfOneRange(quantities[i]!, quantities[i + 1]!);
    if (join === "," && areBounds && both.length > 0) {
      throw new InputError(`"${text}" can be read in two ways. Write "and" or "or" for the comma.`);
    }
    if (join !== "but" && !(join === "and" && areBounds)) alternatives.push(counts);
    else if (both.length > 0) alternatives.splice(-1, 1, both);
    else throw new InputError(`no number of neighbours is "${text}". Did you mean "or"?`);
  }
  return ALL_COUNTS.filter((count) => alternatives.some((counts) => counts.includes(count)));
}

/**
 * Whether "and" between two quantities means their intersection, as in "over 2 and under 4". In
 * "2 and 3" and in "1 to 2 and 5 to 6" it means their union.
 */
function areBoundsOfOneRange(...pair: [Phrase, Phrase]): boolean {
  const names = pair.map(({ name }) => name);
  return (
    !names.includes("EXACT") && !names.includes("NONE") && names.some((name) => name !== "RANGE")
  );
}

function countsIn(quantity: Phrase): number[] {
  const [a = 0, b = a] = quantity.all("NUMBER").map(({ words }) => Number(words[0]));
  if (Math.max(a, b) > 8) {
    throw new InputError(`a cell has at most 8 neighbours, not ${Math.max(a, b)}.`);
  }
  if (a > b) {
    throw new InputError(
      `no number of neighbours is "${quantity.words.join(" ")}". Put the smaller number first.`,
    );
  }
  return ALL_COUNTS.filter((count) => QUANTITIES[quantity.name]!(count, a, b));
}
