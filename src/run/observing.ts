// Observes a condition's runs: their rows of observations.csv, their totals and their means.
import { relative } from "node:path";
import {
  type Measure,
  measureNamed,
  type Reading,
} from "../analysis/observation/measures/index.js";
import { observerFor } from "../analysis/observation/observer.js";
import { sumOfCycles } from "../analysis/population-log.js";
import type { Setting } from "../core/setting.js";
import { at } from "../core/support/messages.js";
import { generationsOf, lifespanOf, populationLimit, type RunResult } from "../core/verdict.js";
import { areaOf } from "../experiment/measures.js";
import type { Observing } from "../experiment/plan.js";
import { settingOf } from "../experiment/runs.js";
import { generationsIn } from "../experiment/strides.js";
import type { Value } from "../store/tables/csv.js";
import { exactMeanOf } from "../store/tables/statistics.js";
import { totalledMeasures } from "../store/tables/tally.js";
import type { DecidedRun, Observe, Recording, StartedRun, Studies } from "./condition-runner.js";
import { loadScript } from "./world/script.js";

export async function observing(plan: Observing): Promise<NonNullable<Studies["observing"]>> {
  const measures: Measure[] = [];
  for (const name of totalledMeasures(plan)) {
    const script = plan.scripts.find((each) => each.name === name);
    measures.push(script ? await loadScript(script.path, shown(script.path)) : measureNamed(name)!);
  }
  const generations = Float64Array.from(generationsIn(plan.at));
  return (recording) => {
    const runs = new ObservedRuns(recording, measures, generations);
    return (run, decide) => at(`run ${run.run}`, () => runs.observe(run, decide));
  };
}

function shown(path: string): string {
  const nearby = relative(".", path);
  return nearby.startsWith("..") ? path : nearby;
}

/**
 * Of this thread's latest runs. A settled run is cheaper to observe once its cycle is known, and an
 * unsettled one to decide once it has been observed. The order changes no result.
 */
let unsettledInARow = 0;
const OBSERVE_FIRST_AFTER = 2;

class ObservedRuns {
  private readonly setting: Setting;
  private readonly area: number | null;
  private readonly hasDensity: boolean;
  private readonly means: Mean[];

  /** `measures` starts with population, and lacks density, which follows from it. */
  constructor(
    private readonly recording: Recording,
    private readonly measures: readonly Measure[],
    private readonly generations: Float64Array,
  ) {
    this.setting = settingOf(recording.condition);
    this.area = areaOf(this.setting.grid);
    this.hasDensity = recording.method.observe!.measures.includes("density");
    this.means = measures.map(() => new Mean());
  }

  observe(run: StartedRun, decide: () => RunResult): ReturnType<Observe> {
    const mayObserveFirst = this.area !== null && this.measures.length > 1;
    const seen =
      mayObserveFirst && unsettledInARow >= OBSERVE_FIRST_AFTER
        ? this.observeFirst(run, decide)
        : this.decideFirst(run, decide);
    unsettledInARow = seen.result.verdict.outcome === "unsettled" ? unsettledInARow + 1 : 0;
    return seen;
  }

  private observeFirst(run: StartedRun, decide: () => RunResult): ReturnType<Observe> {
    const observer = observerFor(this.setting, this.measures);
    const witness = observer.beginUndecided(run, this.recording.method.limits.maxGenerations);
    const observed = this.record(run, (generation) => observer.at(generation));
    return { observed, result: witness?.unsettledResult() ?? decide() };
  }

  private decideFirst(run: StartedRun, decide: () => RunResult): ReturnType<Observe> {
    let result = decide();
    // A script or a twin may use the analyzer, whose next run overwrites these.
    if (this.measures.some(({ aperiodic }) => aperiodic)) {
      const cycles = result.cycles.map((cycle) => cycle.slice());
      result = { ...result, populations: result.populations.slice(), cycles };
    }
    return { result, observed: this.record(run, this.readerOf({ ...run, result })) };
  }

  private record(run: StartedRun, read: (generation: number) => readonly Reading[]): Value[] {
    const { generations, means } = this;
    const { method, condition, tally } = this.recording;
    const totals = tally.observations!;
    const { runs } = method.observe!;
    const isTraced = runs === "all" || run.run - condition.firstRun < runs;
    for (let g = 0; g < generations.length; g++) {
      const row = read(generations[g]!);
      for (let m = 0; m < means.length; m++) {
        const value = row[m]!;
        if (value === null) continue;
        totals.addAny(g * means.length + m, value);
        means[m]!.add(value);
      }
      if (isTraced) this.writeRow(run.run, generations[g]!, row);
    }
    const values = means.map((mean) => mean.take());
    return this.hasDensity ? values.toSpliced(1, 0, this.densityOf(values[0]!)) : values;
  }

  /** If only the population is asked for, the verdict mostly knows it, and nothing is stepped twice. */
  private readerOf(run: DecidedRun): (generation: number) => readonly Reading[] {
    const { verdict } = run.result;
    const isCrowded = verdict.outcome === "unsettled" && verdict.limit === "max_population";
    const last = isCrowded ? verdict.stoppedAt - 1 : Infinity;
    const isKnown =
      isCrowded ||
      lifespanOf(verdict) !== null ||
      this.generations.at(-1)! <= generationsOf(verdict);
    if (this.measures.length === 1 && isKnown) {
      const row: Reading[] = [null];
      return (generation) => {
        row[0] = generation > last ? null : populationAt(run.result, generation);
        return row;
      };
    }
    const { method, condition } = this.recording;
    const observer = observerFor(this.setting, this.measures);
    observer.begin({
      start: run.start,
      id: run.id,
      frame: "frame" in condition.start ? condition.start.frame : undefined,
      verdict,
      last,
      populationLimit: populationLimit(method.limits, run.result.populations[0]!),
    });
    return (generation) => observer.at(generation);
  }

  private writeRow(run: number, generation: number, row: readonly Reading[]): void {
    const out = this.recording.buffers["observations.csv"]!;
    out.number(run);
    out.number(this.recording.fields.condition);
    out.number(generation);
    out.value(row[0]!);
    if (this.hasDensity) out.number(this.densityOf(row[0]!));
    for (let m = 1; m < row.length; m++) out.value(row[m]!);
    out.endRow();
  }

  private densityOf(population: Value | bigint): number | null {
    return population === null || this.area === null ? null : Number(population) / this.area;
  }
}

function populationAt({ verdict, populations, cycles }: RunResult, generation: number): number {
  return populations[generation] ?? sumOfCycles(cycles, generation - lifespanOf(verdict)!);
}

/** Of one run's values. Whole numbers add up exactly, at any size. */
class Mean {
  private count = 0;
  private small = 0;
  private large = 0n;

  add(value: number | bigint): void {
    this.count++;
    const sum = this.small + Number(value);
    if (Math.abs(sum) > Number.MAX_SAFE_INTEGER && Number.isInteger(Number(value))) {
      this.large += BigInt(value);
    } else {
      this.small = sum;
    }
  }

  take(): Value {
    const { count, small, large } = this;
    [this.count, this.small, this.large] = [0, 0, 0n];
    const sum = large === 0n ? small : large + BigInt(Math.round(small));
    return exactMeanOf({ count, sum, squares: 0 });
  }
}
