/** How a run ended. docs/reference/verdicts.md defines each outcome. */
export type Verdict =
  | { readonly outcome: "extinct"; readonly lifespan: number }
  | {
      readonly outcome: "still" | "oscillating";
      readonly lifespan: number;
      readonly period: number;
      /** Escaping spaceships; null on a bounded grid, where nothing escapes. */
      readonly ships: number | null;
    }
  | {
      readonly outcome: "moving";
      readonly lifespan: number;
      readonly period: number;
      readonly ships: number;
      /** Displacement per period; null unless all ships share it. */
      readonly shift: { readonly dx: number; readonly dy: number } | null;
    }
  | { readonly outcome: "growing"; readonly period: number; readonly stoppedAt: number }
  | {
      readonly outcome: "unsettled";
      readonly stoppedAt: number;
      readonly limit: "max_generations" | "max_population";
    };

export type Outcome = Verdict["outcome"];

export interface RunLimits {
  readonly maxGenerations: number;
  /** Applies on the plane only. Null is the default: see `populationLimit`. */
  readonly maxPopulation: number | null;
}

export const DEFAULT_LIMITS: RunLimits = { maxGenerations: 100_000, maxPopulation: null };

export function populationLimit(limits: RunLimits, initialPopulation: number): number {
  return limits.maxPopulation ?? Math.max(200_000, 10 * initialPopulation);
}

export function lifespanOf(verdict: Verdict): number | null {
  return "lifespan" in verdict ? verdict.lifespan : null;
}

/** The last generation that belongs to a run. */
export function generationsOf(verdict: Verdict): number {
  if ("stoppedAt" in verdict) return verdict.stoppedAt;
  return verdict.outcome === "extinct" ? verdict.lifespan : verdict.lifespan + verdict.period;
}

/** Objects by apgcode, plus `other` for what exists only thanks to a grid's edge or wrap. */
export type Census = ReadonlyMap<string, number>;

/** A gun or a puffer: one of the things that make a run grow. */
export interface GrowthSource {
  /** As apgsearch gives it: "yl144_1_16_" and a digest. */
  readonly apgcode: string;
  /** Null, like the period, if no part of it was seen to repeat. */
  readonly kind: "gun" | "puffer" | null;
  /** The source's own period, which may be a multiple of the population's. */
  readonly period: number | null;
  /** Unreduced, such as "24c/288 diagonal"; null for a gun. */
  readonly velocity: string | null;
}

/** After `period` generations a pattern has the same cells, moved by (dx, dy). */
export interface Motion {
  readonly period: number;
  readonly dx: number;
  readonly dy: number;
}

export interface Spaceship {
  readonly apgcode: string;
  readonly motion: Motion;
}

/** Separate objects that each repeat, but whose common period is longer than `max_generations`. */
export interface Collection {
  readonly period: bigint;
  /** Null unless it was asked for. */
  readonly census: Census | null;
}

/** Everything that is known of one run. */
export interface RunResult {
  readonly verdict: Verdict;
  /**
   * The population of generations 0 to `generationsOf(verdict)`. It is a view of a buffer that the
   * analyzer's next run overwrites.
   */
  readonly populations: Int32Array | Float64Array;
  /**
   * From its lifespan on, a settled run's population at generation g is the sum over these of
   * `cycle[(g - lifespan) % cycle.length]`: its ships may have other periods than its ash.
   */
  readonly cycles: readonly Int32Array[];
  readonly finalPopulation: number;
  readonly peakPopulation: number;
  readonly peakGeneration: number;
  /** Null unless it was asked for and the run settled. */
  readonly census: Census | null;
  /** One for each source. Null unless the census was asked for and the run is `growing`. */
  readonly growth: readonly GrowthSource[] | null;
  /** Null unless the run is `unsettled` because it is such a collection. */
  readonly collection: Collection | null;
  /** The ships that the census, or the collection's, has counted. */
  readonly spaceships: readonly Spaceship[];
}
