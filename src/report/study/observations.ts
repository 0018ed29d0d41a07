// What `observe` saw: each measure's means by condition, and its curve over time.
import { measureNamed } from "../../analysis/observation/measures/index.js";
import { countOf, lastOf, type Stride, valuesIn } from "../../experiment/strides.js";
import type { PowerLaw } from "../fits/power-law.js";
import { fitGrowth } from "../fits/slope.js";
import { distinct, spread } from "../lists.js";
import { rowsOf } from "../rows.js";
import { rounded } from "../wording.js";
import { type Curves, ThinnedCurve } from "./curves.js";
import type { Group } from "./design.js";
import { ANY, type Bounds, COUNT, estimateOf, marginOf, SHARE } from "./estimate.js";
import { type Measure, meanIn } from "./measures.js";
import type { Results } from "./results.js";

/** Up to this many generations are given side by side. More, if evenly spaced, are averaged. */
export const FEW_GENERATIONS = 4;
/** Growth is fitted only if it is observed this far, since the start still matters before. */
const FAR = 10_000;

export interface Observed {
  /** As in the tables' columns. */
  readonly name: string;
  /** As in a sentence. */
  readonly noun: string;
  /** The mean over a range of generations, or else the means at a few single generations. */
  readonly means: readonly Measure[];
  /** The last of `means`, by which conditions are compared. */
  readonly mean: Measure;
  /** Those of the featured conditions, with one standard deviation to either side. */
  readonly curves: Curves;
}

export interface Observations {
  readonly measures: readonly Observed[];
  /** The conditions in which runs exploded, with their number. They have no means from there on. */
  readonly exploded: ReadonlyMap<Group, number>;
  /** Population against generation, for the featured conditions that were followed far on the plane. */
  readonly growth: ReadonlyMap<Group, PowerLaw | null>;
}

export async function readObservations(
  results: Results,
  groups: readonly Group[],
  featured: readonly Group[],
): Promise<Observations | null> {
  if (!results.has("observations-summary")) return null;
  const lists = results.folders.flatMap(({ plan }) => (plan.observe ? [plan.observe.at] : []));
  const at = lists[0]!;
  // Means over different ranges cannot be compared, so such folders are compared at generations.
  const isRange =
    distinct(lists, String).length === 1 && at.length === 1 && countOf(at) > FEW_GENERATIONS;
  const shown = isRange ? [] : spread(sharedGenerations(lists), FEW_GENERATIONS);
  const tallies = results
    .columns("summary")
    .flatMap((column) => /^observed_(.+)_ci_high$/.exec(column)?.[1] ?? [])
    .map((name) => ({
      name,
      columns: { mean: `${name}_mean`, sd: `${name}_sd` },
      curves: new Map(featured.map((group) => [group, new ThinnedCurve()])),
      // The mean and the sd of each condition, side by side. NaN is an empty field.
      figuresAt: new Map(shown.map((x) => [x, new Float64Array(2 * groups.length).fill(NaN)])),
    }));
  const exploded = new Map<Group, number>();

  const mayExplode = results.folders.some(({ manifest }) => manifest.unsettled.max_population > 0);
  const lastNeeded = isRange && !mayExplode ? Math.max(...featured.map((g) => g.condition)) : null;
  for await (const row of rowsOf(results, "observations-summary")) {
    if (lastNeeded !== null && row.condition > lastNeeded) break;
    const group = groups[row.condition - 1]!;
    if (row.runs < group.runs) {
      exploded.set(group, group.runs - row.runs);
      continue;
    }
    for (const { name, columns, curves, figuresAt } of tallies) {
      // Populations past 2^53 come as their digits.
      const [y, sd] = [Number(row[columns.mean] ?? NaN), Number(row[columns.sd] ?? NaN)];
      if (Number.isNaN(y)) continue;
      figuresAt.get(row.generation)?.set([y, sd], 2 * (row.condition - 1));
      const curve = curves.get(group);
      if (!curve) continue;
      const { low, high } = estimateOf(y, sd || 0, boundsOf(name));
      curve.add({ x: row.generation, y, low: low!, high: high! });
    }
  }

  const measures = tallies.map(({ name, columns, curves, figuresAt }): Observed => {
    const [{ noun, ...heading }, bounds] = [headingOf(name), boundsOf(name)];
    const overRange: Measure = {
      ...heading,
      when: `over generations ${rounded(at[0]![0])} to ${rounded(lastOf(at))}`,
      of: (group) => (exploded.has(group) ? null : meanIn(group, `observed_${name}`, bounds)),
    };
    const atGenerations = [...figuresAt].map(
      ([generation, figures]): Measure => ({
        ...heading,
        when: `at generation ${rounded(generation)}`,
        of: ({ condition, sampled, runs }) => {
          const [mean, sd] = [figures[2 * condition - 2]!, figures[2 * condition - 1]!];
          if (Number.isNaN(mean)) return null;
          const margin = sampled && !Number.isNaN(sd) ? marginOf(sd, runs) : null;
          const where = { condition, generation };
          const source = { table: "observations-summary", column: columns.mean, where } as const;
          return estimateOf(mean, margin, bounds, source);
        },
      }),
    );
    const means = isRange ? [overRange] : atGenerations;
    const points = new Map([...curves].map(([group, curve]) => [group, curve.points()]));
    return { name, noun, means, mean: means.at(-1)!, curves: points };
  });
  const populations = measures.find(({ name }) => name === "population")!.curves;
  const far = featured.filter(isFollowedFar);
  const growth = new Map(far.map((group) => [group, fitGrowth(populations.get(group)!)]));
  return { measures, exploded, growth };
}

function isFollowedFar({ grid, folder }: Group): boolean {
  const at = folder.plan.observe?.at;
  return grid === "plane" && !!at && lastOf(at) >= Math.max(FAR, 100 * at[0]![0]);
}

/** The generations that every folder has observed or, if there are none, the last of each. */
function sharedGenerations(lists: readonly (readonly Stride[])[]): number[] {
  const [first, ...others] = lists.map((at) => new Set(valuesIn(at)));
  const shared = [...first!].filter((generation) => others.every((set) => set.has(generation)));
  return shared.length > 0 ? shared : distinct(lists, lastOf).sort((a, b) => a - b);
}

/** Only a user's script can give a value below zero. */
function boundsOf(name: string): Bounds {
  if (!measureNamed(name)) return ANY;
  return name === "density" ? SHARE : COUNT;
}

function headingOf(name: string): Omit<Measure, "of" | "when"> & { noun: string } {
  const { label: noun = name, unit } = measureNamed(name) ?? {};
  // A script may have any name, and the id becomes the name of a file.
  const safe = (sign: string): string =>
    sign === "_" ? "-" : `-${sign.charCodeAt(0).toString(16)}`;
  return {
    noun,
    id: `observed-${name.replace(/[^a-z0-9]/g, safe)}`,
    name: `mean ${noun}`,
    ...(unit ? { unit } : {}),
    missing: "in which a run has no value",
  };
}

/**
 * The measures that the config asked for, then density, then population. Population is left out where
 * bounded grids differ in size, since it then shows little but the size.
 */
export function byInterest({ measures }: Observations, groups: readonly Group[]): Observed[] {
  const grids = distinct(groups, ({ grid }) => grid);
  const bounded = !grids.includes("plane");
  const rank = ({ name }: Observed): number => ["density", "population"].indexOf(name);
  return measures
    .filter(({ name }) => name !== "population" || !bounded || grids.length === 1)
    .sort((a, b) => rank(a) - rank(b));
}
