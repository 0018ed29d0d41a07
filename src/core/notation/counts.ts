// Sets of neighbour counts, such as S23, by which `chances` overrides a totalistic rule.
import type { Rule } from "../rule.js";
import { InputError } from "../support/input-error.js";
import { quote } from "../support/messages.js";

/** `B` for dead cells or `S` for live ones, and then counts of live neighbours in rising order. */
export type Counts = `${"B" | "S"}${string}`;

export function parseCounts(typed: string): Counts {
  const [, half, digits = ""] = /^([BS])(\d+)$/.exec(typed.replace(/\s/g, "").toUpperCase()) ?? [];
  if (!half) {
    throw new InputError(
      `${quote(typed)} is not B or S followed by counts of neighbours. Write a key such as S23 or B6.`,
    );
  }
  return `${half}${[...new Set(digits)].sort().join("")}` as Counts;
}

/** S23 gives S2 and S3. */
export function singleCounts(counts: Counts): Counts[] {
  return [...counts.slice(1)].map((digit) => `${counts[0]}${digit}` as Counts);
}

/** A rule of two states in which only the number of live neighbours matters. */
export interface Totalistic {
  /** The single counts at which a cell is born or survives. */
  readonly counts: readonly Counts[];
  /** The letter of its neighbourhood, which is empty for Moore's. */
  readonly suffix: string;
  readonly neighbours: number;
}

const NEIGHBOURS: Readonly<Record<string, number>> = { "": 8, H: 6, V: 4 };

/** Null unless the rule is spelled as B and S with counts alone. */
export function asTotalistic({ name }: Pick<Rule, "name">): Totalistic | null {
  const [, birth, survival, suffix = ""] = /^(B\d*)\/(S\d*)([HV]?)$/.exec(name) ?? [];
  if (!birth) return null;
  const counts = [birth, survival].flatMap((half) => singleCounts(half as Counts));
  return { counts, suffix, neighbours: NEIGHBOURS[suffix]! };
}

/** The canonical spelling of the rule that has these single counts. */
export function totalisticName(counts: readonly Counts[], suffix: string): string {
  const digits = (half: string): string =>
    counts
      .flatMap((each) => (each[0] === half ? each.slice(1) : []))
      .sort()
      .join("");
  return `B${digits("B")}/S${digits("S")}${suffix}`;
}
