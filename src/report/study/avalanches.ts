// avalanches.csv as distributions of size and duration, and as means with intervals.
import { type DistributionLaw, fitDistribution } from "../fits/distribution.js";
import { LogBins } from "../fits/log-bins.js";
import { rowsOf } from "../rows.js";
import { fieldOf, type Group } from "./design.js";
import { COUNT, type Estimate, estimateOf, marginOf } from "./estimate.js";
import type { Measure } from "./measures.js";
import type { Results } from "./results.js";

export interface Distribution {
  readonly group: Group;
  readonly bins: LogBins;
  readonly law: DistributionLaw | null;
}

export interface AvalancheMeasure {
  readonly name: "size" | "duration";
  readonly mean: Measure;
  /** Those of the featured conditions. */
  readonly distributions: readonly Distribution[];
}

const UNITS = { size: "changed cells", duration: "generations" } as const;
/** A condition of one chain is cut into this many parts, which stand in for independent chains. */
const PARTS = 10;

/**
 * The flips of one chain depend on each other, so the doubt in their mean comes from how the chains
 * differ: from each chain's excess, the sum of its values less the mean for each.
 */
export class ChainSpread {
  #key: number | undefined;
  #chains = 0;
  #flips = 0;
  /** That of the latest chain, and the squares of those before it. */
  #excess = 0;
  #squares = 0;

  constructor(readonly mean: number) {}

  /** Takes the flips of one chain after another. `key` tells the chains apart. */
  add(key: number, value: number): void {
    if (key !== this.#key) {
      this.#squares += this.#excess ** 2;
      [this.#key, this.#excess] = [key, 0];
      this.#chains++;
    }
    this.#excess += value - this.mean;
    this.#flips++;
  }

  estimate(): Estimate {
    const sd = Math.sqrt((this.#squares + this.#excess ** 2) / (this.#chains - 1));
    const margin = marginOf((sd * this.#chains) / this.#flips, this.#chains);
    return estimateOf(this.mean, margin, COUNT);
  }
}

export async function readAvalanches(
  results: Results,
  groups: readonly Group[],
  featured: readonly Group[],
): Promise<AvalancheMeasure[] | null> {
  if (!results.has("avalanches")) return null;
  const tallies = (["size", "duration"] as const).map((name) => ({
    name,
    chains: groups.map((group) => {
      const mean = fieldOf(group, `avalanche_${name}_mean`);
      return mean === null ? null : new ChainSpread(Number(mean));
    }),
    // Counts are complete only below `ceiling`, the least value at which an avalanche was stopped.
    histograms: new Map(
      featured.map((group) => [group, { bins: new LogBins(), ceiling: Infinity }]),
    ),
  }));
  for await (const row of rowsOf(results, "avalanches")) {
    const group = groups[row.condition - 1]!;
    const { limits, perturb } = group.folder.plan;
    const key = group.runs > 1 ? row.run : Math.ceil((PARTS * row.flip) / perturb!.flips);
    for (const { name, chains, histograms } of tallies) {
      const [value, histogram] = [row[name], histograms.get(group)];
      if (value !== null) {
        chains[row.condition - 1]?.add(key, value);
        histogram?.bins.add(value);
      } else if (histogram) {
        // An avalanche changes a cell in each generation, so its size is at least its duration.
        histogram.ceiling = limits.maxGenerations;
      }
    }
  }
  return tallies.map(({ name, chains, histograms }) => ({
    name,
    mean: {
      id: `avalanche-${name}-mean`,
      name: `mean avalanche ${name}`,
      unit: UNITS[name],
      of: ({ condition }) => chains[condition - 1]?.estimate() ?? null,
      missing: "in which an avalanche did not settle, or no cell was flipped",
    },
    distributions: [...histograms].flatMap(([group, { bins, ceiling }]) =>
      bins.total > 0 ? [{ group, bins, law: fitDistribution(bins, ceiling) }] : [],
    ),
  }));
}
