// What `observe` saw: each measure as a mean per condition, and as a curve over time.
import { measureNamed } from "../../analysis/observation/measures/index.js";
import type { ResultFolder } from "../../store/folder.js";
import type { PowerLaw } from "../fits/power-law.js";
import { fitGrowth } from "../fits/slope.js";
import { rowsOf } from "../rows.js";
import { compact } from "../wording.js";
import type { Group } from "./design.js";
import { ANY, type Bounds, COUNT, SHARE } from "./estimate.js";
import { type Distortion, distortedBy, type Measure, meanIn } from "./measures.js";
import type { Curves } from "./population.js";
import { ThinnedCurve } from "./thinning.js";

export interface Observed {
  /** As in the tables' columns. */
  readonly name: string;
  /** In a sentence. */
  readonly noun: string;
  readonly mean: Measure;
  /** Of the featured conditions, with one standard deviation to either side. */
  readonly curves: Curves;
}

export interface Observations {
  readonly measures: readonly Observed[];
  /** Whether the generations are evenly spaced, so that a mean over them is one over time. */
  readonly even: boolean;
  /** How many runs exploded and have no values from there on, by condition, if any did. */
  readonly dwindling: ReadonlyMap<number, number>;
  /** Population against generation, for the featured conditions that were followed far on the plane. */
  readonly growth: ReadonlyMap<number, PowerLaw | null>;
}

/** Before this, hardly any pattern has found its pace. */
const FAR = 10_000;

export async function readObservations(
  folder: ResultFolder,
  groups: readonly Group[],
  featured: readonly Group[],
): Promise<Observations | null> {
  if (!folder.has("observations-summary")) return null;
  const names = folder
    .columns("summary")
    .flatMap((column) => /^observed_(.+)_ci_high$/.exec(column)?.[1] ?? []);
  const curves = new Map(
    featured.map(({ condition }) => [condition, names.map(() => new ThinnedCurve())]),
  );
  const lastCondition =
    folder.manifest.unsettled.max_population > 0 ? Infinity : Math.max(...curves.keys());
  const dwindling = new Map<number, number>();
  let [from, to] = [Infinity, 0];
  const gaps = new Set<number>();
  for await (const row of rowsOf(folder, "observations-summary")) {
    const { condition, generation: x } = row;
    if (condition > lastCondition) break;
    if (x > to && from < Infinity && gaps.size < 2) gaps.add(x - to);
    [from, to] = [Math.min(from, x), Math.max(to, x)];
    const lost = groups[condition - 1]!.runs - row.runs;
    if (lost > 0) dwindling.set(condition, lost);
    const own = curves.get(condition);
    if (!own) continue;
    for (const [index, name] of names.entries()) {
      if (row[`${name}_mean`] === null) continue;
      // Populations past 2^53 come as their digits.
      const [y, sd] = [Number(row[`${name}_mean`]), Number(row[`${name}_sd`])];
      const [least, most] = boundsOf(name);
      own[index]!.add({ x, y, low: Math.max(least, y - sd), high: Math.min(most, y + sd) });
    }
  }
  const even = gaps.size < 2;
  const when =
    from === to
      ? `at generation ${compact(to)}`
      : `over ${even ? "generations" : "the samples from generation"} ${compact(from)} to ${compact(to)}`;
  const distortion = distortedBy(
    { "exploded run": ({ condition }) => dwindling.get(condition) ?? 0 },
    true,
  );
  const measures = names.map((name, index) => ({
    name,
    ...meanOf(name, when, distortion),
    curves: new Map([...curves].map(([condition, own]) => [condition, own[index]!.points()])),
  }));
  const populations = measures.find(({ name }) => name === "population")!.curves;
  const far = featured.filter(({ grid }) => grid === "plane" && to >= FAR && to >= 100 * from);
  const growth = new Map(
    far.map(({ condition, runs }) => {
      // A mean that loses its fastest runs on the way has the slope of none.
      const censored = runs > 1 && dwindling.has(condition);
      return [condition, censored ? null : fitGrowth(populations.get(condition)!)];
    }),
  );
  return { measures, even, dwindling, growth };
}

/** Only a user's script can give a value below zero. */
function boundsOf(name: string): Bounds {
  if (!measureNamed(name)) return ANY;
  return name === "density" ? SHARE : COUNT;
}

function meanOf(
  name: string,
  when: string,
  distortion: Distortion,
): Pick<Observed, "noun" | "mean"> {
  const [, label, bracket] = /^(.*?)(?: \((.*)\))?$/.exec(measureNamed(name)?.label ?? "")!;
  const noun = label ? name.replaceAll("_", " ") : name;
  // A label that is no longer form of the name explains it: activity is "births and deaths".
  const unit = bracket ?? (label!.toLowerCase().includes(noun) ? "" : label!.toLowerCase());
  const mean = {
    // A script may have any name, and this becomes a file's.
    id: `observed-${name.replace(/[^a-z0-9]/g, (sign) => (sign === "_" ? "-" : `-${sign.charCodeAt(0).toString(16)}`))}`,
    name: label && noun.endsWith("s") ? `mean number of ${noun}` : `mean ${noun}`,
    when,
    ...(unit ? { unit } : {}),
    of: meanIn(`observed_${name}`, boundsOf(name)),
    absence: "without a value",
    distortion,
  };
  return { noun, mean };
}

export function repeatsDensity({ name }: Observed, groups: readonly Group[]): boolean {
  return name === "population" && groups.every(({ grid }) => grid !== "plane");
}

/** Where grids differ in size, population tells of little else, and density takes its place. */
export function worthCharting({ measures }: Observations, groups: readonly Group[]): Observed[] {
  const [population, density] = ["population", "density"].map((wanted) =>
    measures.find(({ name }) => name === wanted),
  );
  if (!density) return [...measures];
  const others = measures.filter((each) => each !== density && each !== population);
  const grids = new Set(groups.map(({ grid }) => grid));
  const needed = grids.size === 1 || grids.has("plane");
  return [density, ...(needed ? [population!] : []), ...others];
}
