import type { PopulationLog } from "../cycles/population-log.js";

/** Whether the population gained as much in the period up to `generation` as in the one before. */
function gainRepeats(populations: Int32Array, generation: number, period: number): boolean {
  const between = populations[generation - period]!;
  return populations[generation]! - between === between - populations[generation - 2 * period]!;
}

/**
 * Gives the least period with which the population's gain repeats over the second half of the log.
 * The gain may differ from phase to phase, because the ships of a stream can change their
 * populations in step.
 */
export function periodOfGain({ values, length }: PopulationLog): number | null {
  const last = length - 1;
  const first = last >> 1;
  // The generation that ruled out one period is likely to rule out the next.
  let counterexample = last;
  for (let period = 1; 3 * period <= last - first; period++) {
    const earliest = first + 2 * period;
    if (counterexample >= earliest && !gainRepeats(values, counterexample, period)) continue;
    counterexample = last;
    while (counterexample >= earliest && gainRepeats(values, counterexample, period))
      counterexample--;
    if (counterexample < earliest) return period;
  }
  return null;
}

/** Gives the period of the gain if the population is rising, and otherwise null. */
export function periodOfGrowth(log: PopulationLog): number | null {
  const { values } = log;
  const last = log.length - 1;
  const period = values[last]! > values[last >> 1]! ? periodOfGain(log) : null;
  return period !== null && values[last]! > values[last - period]! ? period : null;
}

/** Gives the first generation from which the population has risen with this period. */
export function growthBegan({ values, length }: PopulationLog, period: number): number {
  let began = length - 2 * period;
  while (began > 0 && gainRepeats(values, began - 1 + 2 * period, period)) began--;
  return began;
}
