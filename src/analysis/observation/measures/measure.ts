import type { Grid } from "../../../core/grid.js";
import type { ObservedState } from "../observed-state.js";

/** A measure's value, or null if it has none. Only a population past 2^53 is a bigint. */
export type Reading = number | bigint | null;

/** A number that is measured at each observed generation. docs/guides/observing.md defines each. */
export interface Measure {
  /** Its name in configs and columns. */
  readonly name: string;
  /** Its name in a sentence or on a chart. */
  readonly label: string;
  readonly unit?: string;
  readonly on: "any" | "plane" | "bounded";
  /** Whether every value is a whole number. */
  readonly whole: boolean;
  /** Whether it compares with the generation before, of which the observer then keeps a copy. */
  readonly needsPrevious?: true;
  /** Whether it costs the same at any population, and so is taken past `max_population` too. */
  readonly atAnySize?: true;
  /** Whether it may change while the run repeats. Other measures are taken once for each phase. */
  readonly aperiodic?: true;
  /** Whether it is a user's script, which may give null for reasons of its own. */
  readonly isScript?: true;
  take(state: ObservedState): Reading;
}

export function isDefinedOn({ on }: Pick<Measure, "on">, grid: Grid): boolean {
  return on === "any" || (on === "plane") === (grid.kind === "plane");
}
