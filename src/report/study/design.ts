// What an experiment varies, which decides the charts that suit it and how conditions are named.
import { writable } from "../markup.js";
import type { SummaryRow } from "../rows.js";

/** Causes come before what may follow from them: a grid's size sets the default soup size. */
const FACTORS = ["pattern", "rule", "grid", "symmetry", "soup_size", "density"] as const;
export type Factor = (typeof FACTORS)[number];

export const FACTOR_TITLES: Readonly<Record<Factor, string>> = {
  pattern: "pattern",
  rule: "rule",
  grid: "grid",
  symmetry: "symmetry",
  soup_size: "soup size",
  density: "initial density",
};

/** A condition's summary, with the shortest name that tells it from the others. */
export interface Group extends SummaryRow {
  readonly label: string;
}

/** The soup conditions of an experiment, or its pattern conditions. */
export interface Family {
  readonly groups: readonly Group[];
  readonly factors: readonly Factor[];
}

export function familyOf(rows: readonly SummaryRow[]): Family {
  const factors = factorsOf(rows);
  const named: Factor[] =
    rows[0]?.pattern == null ? factors : [...new Set<Factor>(["pattern", ...factors])];
  const seen = new Set<string>();
  const groups = rows.map((row) => {
    const name = labelOf(row, named) || "all soups";
    const label = seen.has(name) ? `${name} (condition ${row.condition})` : name;
    seen.add(name);
    return { ...row, label };
  });
  return { groups, factors };
}

/** The columns that tell conditions apart which the columns before them do not. */
function factorsOf(rows: readonly SummaryRow[]): Factor[] {
  const factors: Factor[] = [];
  let distinct = 1;
  for (const factor of FACTORS) {
    const count = levelsOf(rows, [...factors, factor]).length;
    if (count <= distinct) continue;
    factors.push(factor);
    distinct = count;
  }
  return factors;
}

export function labelOf(row: SummaryRow, factors: readonly Factor[]): string {
  const word = (factor: Factor): string => {
    if (factor === "density") return `density ${row.density}`;
    return factor === "soup_size" ? `${row.soup_size} soup` : String(row[factor]);
  };
  return writable(factors.map(word).join(", "));
}

/** The combinations of some factors, in the order in which they first occur. */
export function levelsOf(rows: readonly SummaryRow[], factors: readonly Factor[]): string[] {
  return [...new Set(rows.map((row) => labelOf(row, factors)))];
}

export function sweepsOnlyDensity({ factors }: Family): boolean {
  return factors.length === 1 && factors[0] === "density";
}

/** As many lines as the eye can follow by distinct colours, or by steps of one colour scale. */
export const MOST_LINES = 7;
const MOST_ORDERED_LINES = 10;

/** The conditions that get a line each where there is no room for all: evenly spread. */
export function featuredSoups(family: Family): Group[] {
  const ordered = sweepsOnlyDensity(family);
  const groups = [...family.groups];
  if (ordered) groups.sort((a, b) => a.density! - b.density!);
  if (groups.length <= (ordered ? MOST_ORDERED_LINES : MOST_LINES)) return groups;
  const stride = (groups.length - 1) / (MOST_LINES - 1);
  return Array.from({ length: MOST_LINES }, (_, i) => groups[Math.round(i * stride)]!);
}

/** Longest lifespan first; conditions without one come last. */
export function byLifespan(groups: readonly Group[]): Group[] {
  return groups.toSorted((a, b) => (b.lifespan_max ?? -1) - (a.lifespan_max ?? -1));
}
