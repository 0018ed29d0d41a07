// Observes a condition's runs, and records their rows of observations.csv, their totals and their
// means.
import { relative } from "node:path";
import { sumOfCycles } from "../analysis/cycles/population-log.js";
import {
  type Measure,
  measureNamed,
  type Reading,
} from "../analysis/observation/measures/index.js";
import { type Observer, observerFor } from "../analysis/observation/observer.js";
import type { Start } from "../core/cells.js";
import type { Setting } from "../core/setting.js";
import { at } from "../core/support/messages.js";
import { generationsOf, lifespanOf, populationLimit, type RunResult } from "../core/verdict.js";
import { areaOf } from "../experiment/measures.js";
import type { Observing } from "../experiment/plan.js";
import { settingOf } from "../experiment/runs.js";
import { valuesIn } from "../experiment/strides.js";
import type { Value } from "../store/tables/csv.js";
import { Moments } from "../store/tables/moments.js";
import { exactMeanOf } from "../store/tables/statistics.js";
import { totalledMeasures } from "../store/tables/tally.js";
import type { Recording } from "./condition-runner.js";

export interface StartedRun {
  readonly run: number;
  readonly start: Start;
  /** The seed of the run's random choices. It exists even where runs.csv shows no id. */
  readonly id: string;
}

export interface Observations {
  /** They start with population, and lack density, which follows from it. */
  readonly measures: readonly Measure[];
  readonly generations: Float64Array;
}

interface ObservedRun {
  readonly result: RunResult;
  /** The mean of each measure. */
  readonly observed: readonly Value[];
}

export async function loadObservations(plan: Observing): Promise<Observations> {
  const measures: Measure[] = [];
  for (const name of totalledMeasures(plan)) {
    const script = plan.scripts.find((each) => each.name === name);
    if (!script) {
      measures.push(measureNamed(name)!);
      continue;
    }
    // Scripts need World and zod, which a worker with only built-in measures should not wait for.
    const { loadScript } = await import("./world/script.js");
    measures.push(await loadScript(script.path, displayPath(script.path)));
  }
  return { measures, generations: Float64Array.from(valuesIn(plan.at)) };
}

function displayPath(path: string): string {
  const nearby = relative(".", path);
  return nearby.startsWith("..") ? path : nearby;
}

/**
 * How many of this thread's latest runs were unsettled. A settled run is cheaper to observe once its
 * cycle is known, and an unsettled one is cheaper to decide once it has been observed. The order
 * changes no result.
 */
let unsettledInARow = 0;
const OBSERVE_FIRST_AFTER = 2;

type Reader = Pick<Observer, "at" | "isTooLarge">;

export class ObservedRuns {
  private readonly measures: readonly Measure[];
  private readonly generations: Float64Array;
  private readonly setting: Setting;
  private readonly area: number | null;
  private readonly hasDensity: boolean;
  /** The current run's totals, with a slot for each measure. */
  private readonly sums: Moments;
  /** For each measure, whether the current run lacks a value. A mean of the rest would mislead. */
  private readonly isIncomplete: boolean[];

  constructor(
    private readonly recording: Recording,
    { measures, generations }: Observations,
  ) {
    this.measures = measures;
    this.generations = generations;
    this.setting = settingOf(recording.condition);
    this.area = areaOf(this.setting.grid);
    this.hasDensity = recording.method.observe!.measures.includes("density");
    this.sums = new Moments(measures.length);
    this.isIncomplete = measures.map(() => false);
  }

  /** Calls `decide` for the result, unless observing the run shows it to be unsettled. */
  observe(run: StartedRun, decide: () => RunResult): ObservedRun {
    const mayObserveFirst = this.area !== null && this.measures.length > 1;
    const seen = at(`run ${run.run}`, () =>
      mayObserveFirst && unsettledInARow >= OBSERVE_FIRST_AFTER
        ? this.observeFirst(run, decide)
        : this.decideFirst(run, decide),
    );
    unsettledInARow = seen.result.verdict.outcome === "unsettled" ? unsettledInARow + 1 : 0;
    return seen;
  }

  private observeFirst(run: StartedRun, decide: () => RunResult): ObservedRun {
    const observer = observerFor(this.setting, this.measures);
    const check = observer.beginUndecided(run, this.recording.method.limits.maxGenerations);
    const observed = this.record(run, observer);
    return { observed, result: check?.unsettledResult() ?? decide() };
  }

  private decideFirst(run: StartedRun, decide: () => RunResult): ObservedRun {
    let result = decide();
    // A script or a twin may use the analyzer, whose next run overwrites these.
    if (this.measures.some(({ aperiodic }) => aperiodic)) {
      const cycles = result.cycles.map((cycle) => cycle.slice());
      result = { ...result, populations: result.populations.slice(), cycles };
    }
    return { result, observed: this.record(run, this.readerOf(run, result)) };
  }

  private record(run: StartedRun, reader: Reader): Value[] {
    const { generations, sums, isIncomplete } = this;
    const { method, condition, tally } = this.recording;
    const totals = tally.observations!;
    const { runs } = method.observe!;
    const isTraced = runs === "all" || run.run - condition.firstRun < runs;
    for (let g = 0; g < generations.length; g++) {
      const row = reader.at(generations[g]!);
      for (let m = 0; m < sums.slots; m++) {
        const value = row[m]!;
        if (value !== null) {
          totals.addAny(g * sums.slots + m, value);
          sums.addAny(m, value);
        } else if (this.isUnknown(m, generations[g]!, row, reader)) isIncomplete[m] = true;
      }
      if (isTraced) this.writeRow(run.run, generations[g]!, row);
    }
    const values = isIncomplete.map((isEmpty, m) => (isEmpty ? null : exactMeanOf(sums.read(m))));
    sums.clear();
    isIncomplete.fill(false);
    return this.hasDensity ? values.toSpliced(1, 0, this.densityOf(values[0]!)) : values;
  }

  private readerOf({ start, id }: StartedRun, result: RunResult): Reader {
    const { method, condition } = this.recording;
    const { verdict } = result;
    const limit =
      this.area === null ? populationLimit(method.limits, result.populations[0]!) : Infinity;
    const isSettled = lifespanOf(verdict) !== null;
    const staysWithinLimit =
      isSettled && (limit === Infinity || highestPopulation(result) <= limit);
    const hasPopulations = staysWithinLimit || this.generations.at(-1)! <= generationsOf(verdict);
    // If only the population is observed and the result has it, the run is not stepped again.
    if (this.measures.length === 1 && hasPopulations) return readerOfPopulations(result);
    const observer = observerFor(this.setting, this.measures);
    observer.begin({
      start,
      id,
      frame: "frame" in condition.start ? condition.start.frame : undefined,
      verdict,
      populationLimit: limit,
      staysWithinLimit,
    });
    return observer;
  }

  /** Whether a null stands for a value that exists, but that the run was too large to give. */
  private isUnknown(
    m: number,
    generation: number,
    row: readonly Reading[],
    reader: Reader,
  ): boolean {
    const { needsPrevious, isScript } = this.measures[m]!;
    if (needsPrevious && generation === 0) return false;
    return !isScript || row[0] === null || reader.isTooLarge(row[0]!);
  }

  private writeRow(run: number, generation: number, row: readonly Reading[]): void {
    const out = this.recording.buffers["observations.csv"]!;
    out.number(run);
    out.number(this.recording.fields.condition);
    out.number(generation);
    out.field(row[0]!);
    if (this.hasDensity) out.number(this.densityOf(row[0]!));
    for (let m = 1; m < row.length; m++) out.field(row[m]!);
    out.endRow();
  }

  private densityOf(population: Value | bigint): number | null {
    return population === null || this.area === null ? null : Number(population) / this.area;
  }
}

function readerOfPopulations({ verdict, populations, cycles }: RunResult): Reader {
  const row: Reading[] = [null];
  return {
    at(generation) {
      row[0] = populations[generation] ?? sumOfCycles(cycles, generation - lifespanOf(verdict)!);
      return row;
    },
    isTooLarge: () => false,
  };
}

/** Gives an upper bound on every population of a run that has settled. */
function highestPopulation({ peakPopulation, cycles }: RunResult): number {
  // Ships may have other periods than the ash, so their peaks can coincide after the run's end.
  const peaks = cycles.map((cycle) => cycle.reduce((a, b) => Math.max(a, b)));
  return Math.max(
    peakPopulation,
    peaks.reduce((a, b) => a + b, 0),
  );
}
