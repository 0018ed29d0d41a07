/**
 * What every engine offers. Code outside this folder makes engines with create-engine.ts, and uses
 * them through this interface or its refinements in plane-engine.ts and bounded-engine.ts.
 */
import type { Cells, Rectangle, Start, StretchVisitor } from "../core/cells.js";
import type { Tree } from "../core/tree/tree.js";

/**
 * Cells that evolve in one setting. An engine may be loaded any number of times.
 *
 * The optional members are shortcuts, for engines that know an answer which would be slow or
 * impossible to work out from the stretches.
 */
export interface Engine {
  readonly generation: number;
  /** Past 2^53, the nearest number. */
  readonly population: number;
  /**
   * Starts again, at generation 0. The start is generation `elapsed` of the run `id`, so that a run can
   * be taken up in the middle. That matters to random updates, and where the background flashes.
   */
  load(start: Start, id?: string, elapsed?: number): void;
  /** `ahead` is how many further generations the caller means to ask for. It changes no cell. */
  advance(generations: number, ahead?: number): void;
  cells(): Cells;
  /** Visits every live cell once, without making a list. Coordinates may be past 32 bits. */
  forEachStretch(visit: StretchVisitor): void;

  /** The population at any size. */
  exactPopulation?(): bigint;
  /** The smallest rectangle around the live cells, however many they are. */
  bounds?(): Rectangle;
  /** The live cells as a tree, however many they are. */
  tree?(): Tree;
  /** The live cells as a list or as a tree, whichever is quicker to make. */
  listOrTree?(): Cells | Tree;
  /**
   * A bit for each cell, set if it is live, and no other bit set. Their order is the engine's own,
   * and the same in every engine of one setting. The view is valid until the engine changes.
   */
  liveBits?(): Int32Array;
  /** Right after an advance, how many cells came alive in its last generation. */
  births?(): number;
  /** Starts a probe from the current generation, with a budget of work for each of its steps. */
  probe?(work: number): Probe;
}

/**
 * Tells whether later generations can be reached cheaply. Its answers are the same on any machine.
 */
export interface Probe {
  reaches(generation: number): boolean;
}

/** A copy of an engine's state, which only the engine that made it, or its like, can read. */
export interface Snapshot {
  readonly generation: number;
  readonly population: number;
}

/** An engine that the analysis can run quickly, and take back to an earlier generation. */
export interface AnalysisEngine extends Engine {
  /** A stride is a run of steps in one call. The populations of the last one begin this array. */
  readonly stridePopulations: Int32Array;
  /** Copies the state, into an earlier snapshot's storage if that is large enough. */
  save(reused?: Snapshot): Snapshot;
  restore(snapshot: Snapshot): void;
}
