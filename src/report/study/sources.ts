// growth.csv: the guns and puffers that runs left, over all conditions of a rule.
import type { ResultFolder } from "../../store/folder.js";
import { type GrowthRow, rowsOf } from "../rows.js";
import type { Group } from "./design.js";

export interface Source extends Pick<GrowthRow, "apgcode" | "kind" | "period" | "velocity"> {
  /** The first run that left it, and that run's condition. */
  readonly firstRun: number;
  readonly group: Group;
  count: number;
}

/** Commonest first. */
export async function readSources(
  folder: ResultFolder,
  groups: readonly Group[],
): Promise<Source[]> {
  const sources = new Map<string, Source>();
  for await (const row of rowsOf(folder, "growth")) {
    const { apgcode, kind, period, velocity, first_run: firstRun } = row;
    const group = groups[row.condition - 1]!;
    const key = [group.rule, apgcode, period, velocity].join(" ");
    if (!sources.has(key))
      sources.set(key, { apgcode, kind, period, velocity, firstRun, group, count: 0 });
    sources.get(key)!.count += row.count;
  }
  return [...sources.values()].sort((a, b) => b.count - a.count || a.firstRun - b.firstRun);
}
