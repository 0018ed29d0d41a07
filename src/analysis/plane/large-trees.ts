import { isListable, populationOf } from "../../core/cells.js";
import { populationLimit } from "../../core/verdict.js";
import type { Analyzer } from "../analyzer.js";

/**
 * Wraps an analyzer so that a tree too large to list is not stepped. Its run is unsettled at
 * generation 0.
 */
export function skippingLargeTrees(analyzer: Analyzer): Analyzer {
  return {
    run(start, limits, options) {
      if (isListable(start)) return analyzer.run(start, limits, options);
      const population = populationOf(start);
      const isOverLimit = population > populationLimit(limits, population);
      return {
        verdict: {
          outcome: "unsettled",
          stoppedAt: 0,
          limit: isOverLimit ? "max_population" : "max_generations",
        },
        populations: Float64Array.of(population),
        cycles: [],
        finalPopulation: population,
        peakPopulation: population,
        peakGeneration: 0,
        census: null,
        growth: null,
        collection: null,
        spaceships: [],
      };
    },
  };
}
