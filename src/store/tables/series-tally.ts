import { lcm } from "../../analysis/cycles/arithmetic.js";
import { sumOfCycles } from "../../analysis/cycles/population-log.js";
import { generationsOf, lifespanOf, type RunResult } from "../../core/verdict.js";
import { Moments, type SavedMoments } from "./moments.js";

const EVERY_GENERATION_UNTIL = 100;
const SAMPLES_PER_DECADE = 40;

/** The generations of series-summary.csv: all at first, then evenly on a log scale. */
export function sampledGenerations(maxGenerations: number): Int32Array {
  const generations: number[] = [];
  for (let step = -EVERY_GENERATION_UNTIL; generations.at(-1) !== maxGenerations; step++) {
    const generation =
      step <= 0
        ? EVERY_GENERATION_UNTIL + step
        : Math.round(EVERY_GENERATION_UNTIL * 10 ** (step / SAMPLES_PER_DECADE));
    generations.push(Math.min(generation, maxGenerations));
  }
  return Int32Array.from(generations);
}

/** The populations of blocks, blinkers and gliders all repeat within four generations. */
const PHASES = 4;

/** A run whose population has a longer period is added to every sample, and to no ending. */
const LONGEST_ENDING = 1024;

/** The totals of the samples that some run reached, and the endings if later samples remain. */
export interface SavedSeries extends SavedMoments {
  readonly endings?: readonly (readonly [period: number, phases: SavedMoments])[];
}

/**
 * Totals of the populations of many runs at the sampled generations.
 *
 * A settled run has a population at every later sample, which follows from its cycle. So samples are
 * filled in only as far as the longest run went. For later ones there are `endings`: totals for each
 * period and each phase of it. They hold for any later generation, and so under a higher limit too.
 *
 * Nearly every settled population depends only on the generation modulo four. As a shortcut, such a
 * run adds just four values to `tails`, at the first sample after its end. They are added to all
 * later samples when the totals are read.
 */
export class SeriesTally {
  readonly generations: Int32Array;
  private readonly samples: Moments;
  /** The number of samples that are filled in. */
  private filled = 0;
  private readonly endings = new Map<number, Moments>();
  private readonly tails: Moments;
  private readonly tailsSoFar = new Moments(PHASES);

  constructor(maxGenerations: number) {
    this.generations = sampledGenerations(maxGenerations);
    this.samples = new Moments(this.generations.length);
    this.tails = new Moments(this.generations.length * PHASES);
  }

  add({ verdict, populations, cycles }: RunResult): void {
    const { generations, samples } = this;
    const last = generationsOf(verdict);
    let sample = 0;
    for (; sample < generations.length && generations[sample]! <= last; sample++) {
      samples.add(sample, populations[generations[sample]!]!);
    }
    if (sample > this.filled) this.fillTo(sample);
    const lifespan = lifespanOf(verdict);
    if (lifespan === null || sample === generations.length) return;
    if (cycles.every(fitsPhases)) this.addTail(cycles, lifespan, sample);
    else this.addEnding(cycles, lifespan, sample);
  }

  merge(saved: SavedSeries): void {
    const theirs = Moments.restore(saved);
    this.fillTo(theirs.slots);
    for (let sample = 0; sample < theirs.slots; sample++)
      this.samples.merge(sample, theirs, sample);
    for (const [period, phases] of saved.endings ?? []) {
      this.spread(Moments.restore(phases), theirs.slots, this.filled);
      this.endingOf(period).mergeSaved(phases);
    }
  }

  save(): SavedSeries {
    this.spreadTails();
    const saved = this.samples.save(this.filled);
    if (this.filled === this.generations.length) return saved;
    const endings = [...this.endings].sort(([a], [b]) => a - b);
    return { ...saved, endings: endings.map(([period, phases]) => [period, phases.save()]) };
  }

  /** A slot for each of `generations`. This fills in every sample, so call `save` first. */
  totals(): Moments {
    this.spreadTails();
    this.fillTo(this.generations.length);
    return this.samples;
  }

  clear(): void {
    for (const part of [this.samples, this.tails, this.endings]) part.clear();
    this.filled = 0;
  }

  private addTail(cycles: readonly Int32Array[], lifespan: number, firstSample: number): void {
    for (let age = 0; age < PHASES; age++) {
      this.tails.add(firstSample * PHASES + ((lifespan + age) % PHASES), sumOfCycles(cycles, age));
    }
  }

  private addEnding(cycles: readonly Int32Array[], lifespan: number, firstSample: number): void {
    const period = lcm(cycles.map(shortPeriodOf));
    if (period > LONGEST_ENDING) {
      this.fillTo(this.generations.length);
    } else {
      const ending = this.endingOf(period);
      for (let phase = 0; phase < period; phase++) {
        ending.add(phase, sumOfCycles(cycles, phase - lifespan));
      }
    }
    for (let sample = firstSample; sample < this.filled; sample++) {
      this.samples.add(sample, sumOfCycles(cycles, this.generations[sample]! - lifespan));
    }
  }

  private endingOf(period: number): Moments {
    if (!this.endings.has(period)) this.endings.set(period, new Moments(period));
    return this.endings.get(period)!;
  }

  private fillTo(samples: number): void {
    for (const ending of this.endings.values()) this.spread(ending, this.filled, samples);
    this.filled = Math.max(this.filled, samples);
  }

  /** Adds to each sample in a range the totals of the phase that its generation has. */
  private spread(ending: Moments, from: number, to: number): void {
    for (let sample = from; sample < to; sample++) {
      this.samples.merge(sample, ending, this.generations[sample]! % ending.slots);
    }
  }

  private spreadTails(): void {
    const { tails, tailsSoFar, filled } = this;
    for (let sample = 0; sample <= filled && sample < this.generations.length; sample++) {
      for (let phase = 0; phase < PHASES; phase++) {
        tailsSoFar.merge(phase, tails, sample * PHASES + phase);
      }
      if (sample < filled) this.spread(tailsSoFar, sample, sample + 1);
    }
    if (tailsSoFar.read(0).count > 0) this.endingOf(PHASES).mergeSaved(tailsSoFar.save());
    tails.clear();
    tailsSoFar.clear();
  }
}

function fitsPhases(cycle: Int32Array): boolean {
  return PHASES % cycle.length === 0;
}

/** The period of the population alone. A glider's is 1, though it takes long to circle a torus. */
function shortPeriodOf(cycle: Int32Array): number {
  for (let period = 1; period < cycle.length && period <= LONGEST_ENDING; period++) {
    if (cycle.length % period !== 0) continue;
    if (cycle.every((population, i) => population === cycle[i % period])) return period;
  }
  return cycle.length;
}
