import type { ResultFolder } from "../../results/folder.js";
import { rowsOf } from "../rows.js";
import type { Group } from "./design.js";

export interface Kind {
  readonly apgcode: string;
  readonly name: string | null;
  readonly firstRun: number;
  count: number;
}

/**
 * The ash of several conditions together. Rules are kept apart, as each has its own objects, and so
 * are soups and patterns, as one long-lived pattern would skew the shares of many soups.
 */
export interface Ash {
  /** "soups under B3/S23". */
  readonly source: string;
  readonly conditions: number;
  readonly settledRuns: number;
  readonly unsettledRuns: number;
  readonly objects: number;
  /** Commonest first. */
  readonly kinds: readonly Kind[];
}

export async function readCensus(folder: ResultFolder, groups: readonly Group[]): Promise<Ash[]> {
  if (!folder.has("census")) return [];
  const sourceOf = ({ pattern, rule }: Group): string =>
    `${pattern === null ? "soups" : "patterns"} under ${rule}`;
  const sources = new Map<string, { members: Group[]; kinds: Map<string, Kind> }>();
  const soupsFirst = groups.toSorted((a, b) => Number(!!a.pattern) - Number(!!b.pattern));
  for (const group of soupsFirst) {
    const source = sourceOf(group);
    if (!sources.has(source)) sources.set(source, { members: [], kinds: new Map() });
    sources.get(source)!.members.push(group);
  }
  for await (const row of rowsOf(folder, "census")) {
    const { kinds } = sources.get(sourceOf(groups[row.condition - 1]!))!;
    const { apgcode, name, first_run: firstRun } = row;
    if (!kinds.has(apgcode)) kinds.set(apgcode, { apgcode, name, firstRun, count: 0 });
    kinds.get(apgcode)!.count += row.count;
  }
  return [...sources].map(([source, { members, kinds }]) => ({
    source,
    conditions: members.length,
    settledRuns: members.reduce((sum, g) => sum + g.runs - g.growing - g.unsettled, 0),
    unsettledRuns: members.reduce((sum, { unsettled }) => sum + unsettled, 0),
    objects: [...kinds.values()].reduce((sum, { count }) => sum + count, 0),
    kinds: [...kinds.values()].sort(
      (a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1),
    ),
  }));
}
