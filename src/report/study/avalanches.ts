// avalanches.csv as distributions of size and duration, and as means with intervals.
import { Moments } from "../../store/tables/moments.js";
import { deviationOf, marginOfError, meanOf } from "../../store/tables/statistics.js";
import { type DistributionLaw, fitDistribution } from "../fits/distribution.js";
import { LogBins } from "../fits/log-bins.js";
import { rowsOf } from "../rows.js";
import { fieldOf, type Group } from "./design.js";
import { COUNT, estimateOf } from "./estimate.js";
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
 * The flips of one chain depend on each other, so the doubt in a mean comes from how the chains
 * differ. The mean is the ratio of their totals to their lengths, and this is the margin of a ratio.
 */
export class ChainTotals {
  #key: number | undefined;
  #total = 0;
  #length = 0;
  /** The totals of the chains, their lengths, and the sums of both. */
  readonly #moments = new Moments(3);

  /** Takes the flips of one chain after another. `key` tells the chains apart. */
  add(key: number, value: number): void {
    if (key !== this.#key) this.#closeChain();
    this.#key = key;
    this.#total += value;
    this.#length++;
  }

  /** Half the width of the mean's 95% interval, or null for fewer than two chains. */
  margin(): number | null {
    this.#closeChain();
    const [totals, lengths] = [this.#moments.read(0), this.#moments.read(1)];
    if (totals.count < 2) return null;
    const [ofTotals, ofLengths, ofSums] = [0, 1, 2].map(
      (slot) => deviationOf(this.#moments.read(slot))! ** 2,
    );
    const ratio = meanOf(totals)! / meanOf(lengths)!;
    const covariance = (ofSums! - ofTotals! - ofLengths!) / 2;
    const variance = Math.max(0, ofTotals! - 2 * ratio * covariance + ratio ** 2 * ofLengths!);
    return marginOfError(Math.sqrt(variance), totals.count) / meanOf(lengths)!;
  }

  #closeChain(): void {
    if (this.#length === 0) return;
    const values = [this.#total, this.#length, this.#total + this.#length];
    for (const [slot, value] of values.entries()) this.#moments.addAny(slot, value);
    this.#total = this.#length = 0;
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
    chains: groups.map(() => new ChainTotals()),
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
      const [value, histogram, chain] = [
        row[name],
        histograms.get(group),
        chains[row.condition - 1]!,
      ];
      if (value !== null) {
        chain.add(key, value);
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
      of: (group) => {
        const mean = fieldOf(group, `avalanche_${name}_mean`);
        const margin = chains[group.condition - 1]!.margin();
        return mean === null ? null : estimateOf(Number(mean), margin, COUNT);
      },
      missing: "in which an avalanche did not settle, or no cell was flipped",
    },
    distributions: [...histograms].flatMap(([group, { bins, ceiling }]) =>
      bins.total > 0 ? [{ group, bins, law: fitDistribution(bins, ceiling) }] : [],
    ),
  }));
}
