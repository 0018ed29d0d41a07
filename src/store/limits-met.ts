// Whether a limit shaped a condition's results, as far as its totals tell.
import { populationLimit } from "../core/verdict.js";
import type { Method } from "../experiment/plan.js";
import { Moments } from "./tables/moments.js";
import { AVALANCHE_SLOTS, type Totals, totalledMeasures } from "./tables/tally.js";

/** An avalanche that met the limit is one without a duration. */
export function metGenerationLimit({ furthest, avalanches }: Totals, { limits }: Method): boolean {
  if (furthest >= limits.maxGenerations) return true;
  const sums = avalanches && Moments.restore(avalanches);
  return (
    sums?.read(AVALANCHE_SLOTS.population).count !== sums?.read(AVALANCHE_SLOTS.duration).count
  );
}

/** A run may also meet the limit while it is observed, and then has a larger population, or none. */
export function mayHaveMetPopulationLimit(totals: Totals, { limits, observe }: Method): boolean {
  const lowest = populationLimit(limits, 0);
  if (totals.largest > lowest) return true;
  if (!observe) return false;
  const observed = Moments.restore(totals.observations!);
  const slotsPerGeneration = totalledMeasures(observe).length;
  for (let slot = 0; slot < observed.slots; slot += slotsPerGeneration) {
    const { count, max } = observed.read(slot);
    if (count < totals.runs || max > lowest) return true;
  }
  return false;
}
