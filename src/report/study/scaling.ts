// How long runs live, as a power of a length: the side of the grid, or of the soup.
import { tQuantile } from "../../store/tables/statistics.js";
import type { PowerLaw } from "../fits/power-law.js";
import { fitMeans } from "../fits/slope.js";
import type { Group, Scale, Sweep } from "./design.js";
import { isDistorted, LIFESPAN, type Measure, measure } from "./measures.js";
import type { Tails } from "./relaxation.js";

export interface Scaling {
  readonly quantity: Measure;
  /** What the quantity is, where its name does not say; to begin a caption. */
  readonly reading: string;
  readonly scale: Scale;
  /** By the name of the line; only those that could be fitted. */
  readonly laws: ReadonlyMap<string, PowerLaw>;
}

export function scalingsOf({ scales }: Sweep, tails: Tails): Scaling[] {
  const quantities = [
    { quantity: LIFESPAN, reading: "" },
    {
      quantity: tails.relaxationTime(),
      reading: "The decay time of the tail of lifespans: their mean excess over the median. ",
    },
  ];
  return scales
    .filter(({ axis }) => axis.length)
    .flatMap((scale) =>
      quantities.map(({ quantity, reading }) => {
        const laws = scale.lines.flatMap((line) => {
          const law = fitLine(line, scale, quantity);
          return law ? [[scale.lineOf(line[0]!), law] as const] : [];
        });
        return { quantity, reading, scale, laws: new Map(laws) };
      }),
    );
}

/** A mean that lacks its longest runs would bend the line down, so it takes no part. */
function fitLine(line: readonly Group[], scale: Scale, quantity: Measure): PowerLaw | null {
  const sound = line.filter((group) => !isDistorted(group, quantity));
  return fitMeans(
    measure(sound, quantity).map(({ group, mean, high }) => {
      // From the interval, which allows for the doubt in the deviation of a few runs.
      const error = ((high ?? mean) - mean) / tQuantile(Infinity);
      return { x: scale.numberOf(group), y: mean, error };
    }),
  );
}
