// avalanches.csv as distributions of size and duration, in bins that take no room.
import type { ResultFolder } from "../../store/folder.js";
import { type DistributionLaw, fitDistribution } from "../fits/distribution.js";
import { LogBins } from "../fits/log-bins.js";
import { rowsOf } from "../rows.js";
import type { Group } from "./design.js";
import { COUNT } from "./estimate.js";
import { distortedBy, type Measure, meanIn } from "./measures.js";

export interface Distribution {
  readonly group: Group;
  readonly bins: LogBins;
  readonly law: DistributionLaw | null;
}

export interface AvalancheMeasure {
  readonly name: "size" | "duration";
  readonly unit: string;
  readonly mean: Measure;
  /** Of the featured conditions. */
  readonly distributions: readonly Distribution[];
}

export interface Avalanches {
  readonly count: number;
  /** Those that met the limit, whose size and duration are unknown. */
  readonly unsettled: number;
  readonly measures: readonly AvalancheMeasure[];
}

const QUANTITIES = [
  { name: "size", unit: "changed cells" },
  { name: "duration", unit: "generations" },
] as const;

export async function readAvalanches(
  folder: ResultFolder,
  featured: readonly Group[],
): Promise<Avalanches | null> {
  if (!folder.has("avalanches")) return null;
  // Counts are complete only below the least value at which an avalanche was cut short.
  const tallies = new Map(
    featured.map(({ condition }) => [
      condition,
      QUANTITIES.map(() => ({ bins: new LogBins(), ceiling: Infinity })),
    ]),
  );
  const cutShort = new Map<number, number>();
  const { maxGenerations } = folder.plan.limits;
  let [count, unsettled] = [0, 0];
  for await (const row of rowsOf(folder, "avalanches")) {
    count++;
    const settled = row.outcome !== "unsettled";
    if (!settled) {
      unsettled++;
      cutShort.set(row.condition, (cutShort.get(row.condition) ?? 0) + 1);
    }
    tallies.get(row.condition)?.forEach((tally, index) => {
      const value = row[QUANTITIES[index]!.name];
      if (settled) tally.bins.add(value!);
      // An avalanche changes a cell in each generation, so its size is at least its duration.
      else tally.ceiling = Math.min(tally.ceiling, value ?? maxGenerations);
    });
  }
  const measures = QUANTITIES.map(({ name, unit }, index) => ({
    name,
    unit,
    mean: {
      id: `avalanche-${name}-mean`,
      name: `mean avalanche ${name}`,
      unit,
      of: meanIn(`avalanche_${name}`, COUNT),
      absence: "without an avalanche",
      distortion: distortedBy(
        { "unsettled avalanche": ({ condition }) => cutShort.get(condition) ?? 0 },
        true,
      ),
    },
    distributions: featured.flatMap((group) => {
      const { bins, ceiling } = tallies.get(group.condition)![index]!;
      return bins.total > 0 ? [{ group, bins, law: fitDistribution(bins, ceiling) }] : [];
    }),
  }));
  return { count, unsettled, measures };
}
