// How long runs live, as a power of a length: the side of the grid, or of the soup.
import { Moments } from "../../store/tables/moments.js";
import { tQuantile } from "../../store/tables/statistics.js";
import type { PowerLaw } from "../fits/power-law.js";
import { fitMeans } from "../fits/slope.js";
import type { Group, Scale, Sweep } from "./design.js";
import { COUNT, estimateOfSums, halfWidthOf } from "./estimate.js";
import { LIFESPAN, type Measure, measured } from "./measures.js";

const FEWEST_TAIL_RUNS = 10;

/**
 * On a bounded grid, the runs that are still active settle at a steady rate, and the relaxation time
 * is the inverse of that rate. Its best estimate is the mean excess of the lifespans over any point
 * in their exponential tail. The median serves as that point.
 */
export class RelaxationTimes {
  readonly #excesses: ReadonlyMap<Group, Moments>;

  constructor(groups: readonly Group[]) {
    const settled = groups.filter(({ grid, unsettled }) => grid !== "plane" && unsettled === 0);
    this.#excesses = new Map(settled.map((group) => [group, new Moments(1)]));
  }

  add(group: Group, lifespan: number, runs: number): void {
    const excesses = this.#excesses.get(group);
    const excess = lifespan - Math.floor(group.lifespan_median!);
    if (excesses && excess > 0) for (let i = 0; i < runs; i++) excesses.add(0, excess);
  }

  readonly measure: Measure = {
    id: "relaxation-time",
    name: "relaxation time",
    unit: "generations",
    of: (group) => {
      const sums = this.#excesses.get(group)?.read(0);
      return sums && sums.count >= FEWEST_TAIL_RUNS
        ? estimateOfSums(sums, group.sampled, COUNT)
        : null;
    },
    missing: "with unsettled runs, or too few runs",
  };
}

export interface Scaling {
  readonly measure: Measure;
  readonly scale: Scale;
  /** The law of each line that could be fitted, by the line's name. */
  readonly laws: ReadonlyMap<string, PowerLaw>;
}

export function scalingsOf({ scales }: Sweep, relaxationTime: Measure): Scaling[] {
  return scales
    .filter(({ axis }) => axis.length)
    .flatMap((scale) =>
      [LIFESPAN, relaxationTime].map((measure) => {
        const laws = scale.lines.flatMap((line) => {
          const law = fitLine(line, scale, measure);
          return law ? [[scale.lineOf(line[0]!), law] as const] : [];
        });
        return { measure, scale, laws: new Map(laws) };
      }),
    );
}

/** A lower bound has no interval, and so takes no part in the fit. */
function fitLine(line: readonly Group[], scale: Scale, measure: Measure): PowerLaw | null {
  return fitMeans(
    measured(line, measure).map((value) => ({
      x: scale.numberOf(value.group),
      y: value.mean,
      // Taken from the interval, which allows for the doubt in the deviation of a few runs.
      error: halfWidthOf(value) / tQuantile(Infinity),
    })),
  );
}
