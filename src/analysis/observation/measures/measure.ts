import type { Grid } from "../../../core/grid.js";
import type { Scene } from "../scene.js";

/** Null where there is no value. Only a population past 2^53 is a bigint. */
export type Reading = number | bigint | null;

/** Something that can be read off one generation. docs/guides/observing.md defines each. */
export interface Measure {
  /** In configs and columns. */
  readonly name: string;
  /** On a chart's axis. */
  readonly label: string;
  readonly on: "any" | "plane" | "bounded";
  /** Whether every value is a whole number. */
  readonly whole: boolean;
  /** Whether it compares with the generation before, of which the observer then keeps a copy. */
  readonly looksBack?: true;
  /** Whether it costs the same at any population, and so is taken past `max_population` too. */
  readonly atAnySize?: true;
  /** Whether it may change though the run repeats. Others are taken once in each phase. */
  readonly aperiodic?: true;
  take(scene: Scene): Reading;
}

export function isDefinedOn({ on }: Pick<Measure, "on">, grid: Grid): boolean {
  return on === "any" || (on === "plane") === (grid.kind === "plane");
}
