import type { Outcome } from "../../core/verdict.js";
import { OUTCOMES } from "../../experiment/columns.js";
import type { Group } from "./design.js";

export type Totals = Readonly<Record<"runs" | Outcome, number>>;

export function totalsOf(groups: readonly Group[]): Totals {
  const sum = (column: keyof Totals): number => groups.reduce((all, g) => all + g[column], 0);
  const columns = ["runs", ...OUTCOMES] as const;
  return Object.fromEntries(columns.map((column) => [column, sum(column)])) as Totals;
}
