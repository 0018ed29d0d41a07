import type { ResultFolder } from "../../store/folder.js";
import { rowsOf } from "../rows.js";
import type { Group } from "./design.js";
import { type CurvePoint, ThinnedCurve } from "./thinning.js";

/** Something against the generation, by condition. */
export type Curves = ReadonlyMap<number, readonly CurvePoint[]>;

export function isAveraged(groups: readonly Group[]): boolean {
  return groups.some(({ runs }) => runs > 1);
}

/** The mean population over runs with its range, or if each condition is one run, that run's own. */
export async function readCurves(folder: ResultFolder, groups: readonly Group[]): Promise<Curves> {
  if (groups.length === 0) return new Map();
  return isAveraged(groups) ? readMeanCurves(folder, groups) : readRunCurves(folder, groups);
}

async function readMeanCurves(folder: ResultFolder, groups: readonly Group[]): Promise<Curves> {
  const curves = new Map(groups.map(({ condition }) => [condition, [] as CurvePoint[]]));
  for await (const row of rowsOf(folder, "series-summary")) {
    if (row.population_mean === null) continue;
    curves.get(row.condition)?.push({
      x: row.generation,
      y: row.population_mean,
      low: row.population_min!,
      high: row.population_max!,
    });
  }
  return curves;
}

async function readRunCurves(folder: ResultFolder, groups: readonly Group[]): Promise<Curves> {
  const curves = new Map(groups.map(({ firstRun }) => [firstRun, new ThinnedCurve()]));
  const lastRun = Math.max(...curves.keys());
  for await (const { run, generation, population } of rowsOf(folder, "series")) {
    if (run > lastRun) break;
    curves.get(run)?.add({ x: generation, y: population });
  }
  return new Map(groups.map((group) => [group.condition, curves.get(group.firstRun)!.points()]));
}
