import { type GrowthSource, generationsOf, lifespanOf, type Outcome } from "../../core/verdict.js";
import { OUTCOMES, type Value } from "../../experiment/columns.js";
import {
  type NamedMeasure,
  type ObservedEnding,
  summarizedMeasuresOf,
} from "../../experiment/measures.js";
import type { Method, Observing } from "../../experiment/plan.js";
import { countOf } from "../../experiment/strides.js";
import { type Find, Finds } from "./finds.js";
import { type Extremes, Moments, type SavedMoments } from "./moments.js";
import { type SavedSeries, SeriesTally } from "./series-tally.js";
import { exactMeanOf, type Histogram } from "./statistics.js";
import { type RankedRun, TopRuns } from "./top-runs.js";

/** A `Tally` as JSON. Workers send it, and checkpoints and totals.jsonl store it. */
export interface Totals {
  readonly runs: number;
  readonly outcomes: Readonly<Record<Outcome, number>>;
  /** How many of the unsettled runs max_population stopped. */
  readonly crowded: number;
  /** The sum of the generations at which it stopped them. Absent if there are none, or if unknown. */
  readonly crowdedGenerations?: number;
  /** The highest generation and population of any run, which tell whether a limit played a part. */
  readonly furthest: number;
  readonly largest: number;
  readonly lifespans: Histogram;
  readonly longestRun: number | null;
  readonly measures: SavedMoments;
  readonly census: readonly Find[];
  /** Keyed by `growthKey`. */
  readonly growth: readonly Find[];
  /** Null without series, and for a condition that was finished in format 1. */
  readonly series: SavedSeries | null;
  readonly observations?: SavedMoments;
  readonly avalanches?: SavedMoments;
  /** The chains in which an avalanche before the last emptied the grid. Absent if there are none. */
  readonly emptiedChains?: number;
  readonly top?: readonly (readonly RankedRun[])[];
}

/** What the totals need of a row of avalanches.csv. */
interface Avalanche {
  readonly flip: number;
  readonly outcome: Outcome;
  readonly duration: number | null;
  readonly size: number | null;
  readonly finalPopulation: number;
}

export function growthKey({ apgcode, kind, period, velocity }: GrowthSource): string {
  return JSON.stringify([apgcode, kind, period, velocity]);
}

/** The observed measures that have totals of their own. Density uses those of population. */
export function totalledMeasures({ measures }: Observing): string[] {
  return measures.filter((name) => name !== "density");
}

/** The slots of `Tally.avalanches`. An unsettled avalanche is added only to the first. */
export const AVALANCHE_SLOTS = { population: 0, duration: 1, size: 2 } as const;

/**
 * The totals of a condition's runs, from which all summaries follow. They are exact, so the result
 * is the same however the runs were divided. Runs and totals must come in run order.
 */
export class Tally {
  runs = 0;
  longestRun: number | null = null;
  readonly outcomes = Object.fromEntries(OUTCOMES.map((each) => [each, 0])) as Record<
    Outcome,
    number
  >;
  readonly census = new Finds();
  readonly growth = new Finds();
  /** A slot for each observed generation, and within that for each of `totalledMeasures`. */
  readonly observations: Moments | undefined;
  readonly avalanches: Moments | undefined;
  /** One for each item of `keep` that has `top`. */
  readonly top: readonly TopRuns[];
  private crowded = 0;
  /** NaN once totals that lack this figure have been merged in. */
  private crowdedGenerations = 0;
  private emptiedChains = 0;
  private furthest = 0;
  private largest = 0;
  private readonly totalled: readonly NamedMeasure<ObservedEnding>[];
  private readonly measures: Moments;
  private readonly seriesTally: SeriesTally | null;
  private lacksSeries = false;
  private readonly lifespans = new Map<number, number>();
  private longestLifespan = -1;

  constructor(private readonly method: Method) {
    const { series, limits, observe, perturb, keep = [] } = method;
    this.totalled = summarizedMeasuresOf(method).filter(([, { perCell }]) => !perCell);
    this.measures = new Moments(this.totalled.length);
    this.seriesTally = series ? new SeriesTally(limits.maxGenerations) : null;
    this.observations =
      observe && new Moments(countOf(observe.at) * totalledMeasures(observe).length);
    this.avalanches = perturb && new Moments(Object.keys(AVALANCHE_SLOTS).length);
    this.top = keep.flatMap(({ top }) => (top ? new TopRuns(top.count) : []));
  }

  get series(): SeriesTally | null {
    return this.lacksSeries ? null : this.seriesTally;
  }

  add(run: number, ending: ObservedEnding): void {
    const { result } = ending;
    const { verdict } = result;
    const { totalled } = this;
    this.runs++;
    this.outcomes[verdict.outcome]++;
    if (verdict.outcome === "unsettled" && verdict.limit === "max_population") {
      this.crowded++;
      this.crowdedGenerations += verdict.stoppedAt;
    }
    this.furthest = Math.max(this.furthest, generationsOf(verdict));
    this.largest = Math.max(this.largest, result.peakPopulation);
    for (let slot = 0; slot < totalled.length; slot++) {
      const value = totalled[slot]![1].of(ending);
      if (value === null) continue;
      this.measures.addAny(slot, typeof value === "string" ? BigInt(value) : value);
    }
    const lifespan = lifespanOf(verdict);
    if (lifespan !== null) {
      this.countLifespan(lifespan, 1);
      this.updateLongest(run, lifespan);
    }
    if (this.method.census) {
      result.census?.forEach((count, apgcode) => {
        this.census.add(apgcode, count, run);
      });
      if (result.growth) for (const each of result.growth) this.growth.add(growthKey(each), 1, run);
    }
    this.seriesTally?.add(result);
  }

  addAvalanche({ flip, outcome, finalPopulation, duration, size }: Avalanche): void {
    if (outcome === "extinct" && flip < this.method.perturb!.flips) this.emptiedChains++;
    const avalanches = this.avalanches!;
    avalanches.add(AVALANCHE_SLOTS.population, finalPopulation);
    if (duration !== null) avalanches.add(AVALANCHE_SLOTS.duration, duration);
    if (size !== null) avalanches.add(AVALANCHE_SLOTS.size, size);
  }

  /** `shift` is added to the numbers of its runs. */
  merge(totals: Totals, shift = 0): void {
    this.runs += totals.runs;
    for (const outcome of OUTCOMES) this.outcomes[outcome] += totals.outcomes[outcome];
    this.crowded += totals.crowded;
    if (totals.crowded > 0) this.crowdedGenerations += totals.crowdedGenerations ?? Number.NaN;
    this.emptiedChains += totals.emptiedChains ?? 0;
    this.furthest = Math.max(this.furthest, totals.furthest);
    this.largest = Math.max(this.largest, totals.largest);
    this.measures.mergeSaved(totals.measures);
    for (const [lifespan, count] of totals.lifespans) this.countLifespan(lifespan, count);
    if (totals.longestRun !== null) {
      this.updateLongest(totals.longestRun + shift, totals.lifespans.at(-1)![0]);
    }
    this.census.merge(totals.census, shift);
    this.growth.merge(totals.growth, shift);
    if (totals.series) this.seriesTally?.merge(totals.series);
    else this.lacksSeries = true;
    this.observations?.mergeSaved(totals.observations!);
    this.avalanches?.mergeSaved(totals.avalanches!);
    for (const [i, top] of this.top.entries()) top.merge(totals.top![i]!, shift);
  }

  save(): Totals {
    const { runs, crowded, furthest, largest, longestRun, observations, avalanches, top } = this;
    const { crowdedGenerations, emptiedChains } = this;
    return {
      runs,
      outcomes: { ...this.outcomes },
      crowded,
      ...(crowded > 0 && !Number.isNaN(crowdedGenerations) && { crowdedGenerations }),
      furthest,
      largest,
      lifespans: this.histogram(),
      longestRun,
      measures: this.measures.save(),
      census: this.census.list(),
      growth: this.growth.list(),
      series: this.series?.save() ?? null,
      ...(observations && { observations: observations.save() }),
      ...(avalanches && { avalanches: avalanches.save() }),
      ...(emptiedChains > 0 && { emptiedChains }),
      ...(top.length > 0 && { top: top.map((each) => each.list()) }),
    };
  }

  clear(): void {
    this.runs = this.crowded = this.furthest = this.largest = 0;
    this.crowdedGenerations = this.emptiedChains = 0;
    this.longestRun = null;
    this.longestLifespan = -1;
    this.lacksSeries = false;
    for (const outcome of OUTCOMES) this.outcomes[outcome] = 0;
    const { measures, census, growth, lifespans, seriesTally, observations, avalanches } = this;
    const parts = [measures, census, growth, lifespans, seriesTally, observations, avalanches];
    for (const part of [...parts, ...this.top]) part?.clear();
  }

  sumsOf(measure: string): Extremes {
    return this.measures.read(this.totalled.findIndex(([name]) => name === measure));
  }

  histogram(): Histogram {
    return [...this.lifespans].sort((a, b) => a[0] - b[0]);
  }

  /** The mean over all runs but the growing ones, with an unsettled run counted where it stopped. */
  restrictedMeanLifespan(): Value {
    if (Number.isNaN(this.crowdedGenerations)) return null;
    const { count, sum } = this.sumsOf("lifespan");
    const { unsettled } = this.outcomes;
    // A pattern that is too large for a verdict stops at generation 0, not at the limit.
    const stoppedAt = Math.min(this.furthest, this.method.limits.maxGenerations);
    const stopped =
      BigInt(unsettled - this.crowded) * BigInt(stoppedAt) + BigInt(this.crowdedGenerations);
    return exactMeanOf({ count: count + unsettled, sum: BigInt(sum) + stopped });
  }

  /** The chains that ended early on an empty grid. That of an extinct run ends before its first flip. */
  chainsEmptied(): number {
    return this.outcomes.extinct + this.emptiedChains;
  }

  /** The chains that an unsettled avalanche ended. Such an avalanche has no duration. */
  chainsCut(): number {
    const { population, duration } = AVALANCHE_SLOTS;
    return this.avalanches!.countOf(population) - this.avalanches!.countOf(duration);
  }

  private countLifespan(lifespan: number, count: number): void {
    this.lifespans.set(lifespan, (this.lifespans.get(lifespan) ?? 0) + count);
  }

  private updateLongest(run: number, lifespan: number): void {
    if (lifespan <= this.longestLifespan) return;
    this.longestLifespan = lifespan;
    this.longestRun = run;
  }
}
