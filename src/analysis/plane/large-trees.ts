import { isListable, populationOf } from "../../core/cells.js";
import { populationLimit } from "../../core/verdict.js";
import type { Analyzer } from "../analyzer.js";

/** A tree that is past the limits on a list of cells is not stepped: its run ends at generation 0. */
export function sparingLargeTrees(analyzer: Analyzer): Analyzer {
  return {
    run(start, limits, options) {
      if (isListable(start)) return analyzer.run(start, limits, options);
      const population = populationOf(start);
      const isCrowded = population > populationLimit(limits, population);
      return {
        verdict: {
          outcome: "unsettled",
          stoppedAt: 0,
          limit: isCrowded ? "max_population" : "max_generations",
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
