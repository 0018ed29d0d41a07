import type { Cells, Rectangle, StretchVisitor } from "../core/cells.js";
import type { AnalysisEngine } from "./engine.js";

/**
 * An engine on the unbounded plane, with what the proof of a run's ending needs.
 *
 * It covers its cells with tiles: squares of one size on a regular grid. Cells live only in tiles,
 * and a tile is made before a cell can be born in it. How a tile holds its cells is up to the
 * engine.
 */
export interface PlaneEngine extends AnalysisEngine {
  /** It may be set after a `load`, to count from another generation. */
  generation: number;
  /** An engine may compute two generations at once. It is not editable at the first of them. */
  readonly isEditable: boolean;
  /** True only if the whole plane repeats every two generations. */
  readonly isAsleep: boolean;
  /** Of a plane that is asleep: whether its two generations are the same. */
  isStill(): boolean;

  /** Advances one generation. Unlike `advance`, it reports no progress and keeps empty tiles. */
  step(): void;
  /**
   * Advances at least one generation, to no later than `last`. It gives how many generations lie
   * strictly between the old one and the new, and leaves their populations in `stridePopulations`.
   * In none of those is a tile made, the plane asleep, or the population `watched`. The plane must
   * be editable and awake. Taking one step and giving 0 is always right.
   */
  stride(last: number, watched: number): number;
  /**
   * Advances, and visits at least once each cell that is live on the way, the last generation
   * apart.
   */
  trace(generations: number, visit: StretchVisitor): void;

  /** Whether a cell is live, in any state. */
  has(x: number, y: number): boolean;
  /** Whether all these cells, given relative to (left, top), are here in their states. */
  hasAll(cells: Cells, left: number, top: number): boolean;
  /** The top left corner of the live cells' bounds. */
  corner(): { left: number; top: number };
  /** How many of the live cells have another state in the other plane, which has the same rule. */
  countMissingFrom(other: PlaneEngine): number;

  /**
   * Flips cells, given relative to (left, top): a live one dies, and a dead one takes the state
   * that is given. The plane must be editable.
   */
  toggle(cells: Cells, left: number, top: number): void;
  /** Becomes an editable copy of another plane with the same rule. */
  copy(other: PlaneEngine): void;

  readonly tileCount: number;
  /** How many times a tile has been stepped since the last `load`, as a measure of work. */
  readonly tileUpdates: number;
  /** It is called for each new tile before any cell lives in it, with the generation just then. */
  onNewTile: (bounds: Rectangle, generation: number) => void;
  removeEmptyTiles(): void;
  /** Null if the engine does not look for lone spaceships. */
  readonly loneTiles: LoneTiles | null;

  /** Null if the engine has no quicker way to follow its cells than visiting them all. */
  trackActivity(): Activity | null;
}

/** What it takes to find a small spaceship during a run, and to remove it from the plane. */
export interface LoneTiles {
  /**
   * Visits tiles that may hold a lone spaceship, until `visit` gives false. Such a tile has at most
   * `mostCells` cells. None lies within twice the rule's reach of another tile, and no other cell
   * lies so near to this one. The search may miss some, or all. The plane must be editable.
   */
  forEachLoneTile(mostCells: number, visit: (tile: Tile) => boolean): void;
  forEachStretchIn(tile: Tile, visit: StretchVisitor): void;
  /** Whether `test` holds for the bounds of any other tile that has cells, or is about to. */
  someOtherTile(tile: Tile, test: (bounds: Rectangle) => boolean): boolean;
  /** Removes a lone tile with its cells. */
  removeTile(tile: Tile): void;
}

/** An engine's own handle for a tile. */
export type Tile = number;

/** What the cells of a periodic pattern do during one period. */
export interface Activity {
  /** To be called at each generation from 0. */
  note(): void;
  /** How many times a cell has changed its state, once a whole period has been noted. */
  readonly changes: number;
  /** Of the cells that were ever live, the share that were not always so. */
  readonly volatility: number;
  /** Around the cells that were ever live. */
  readonly bounds: Rectangle;
  /**
   * With two states: for each index of the rule's table, whether a cell has had that neighbourhood.
   */
  readonly seen?: Uint8Array;
}

/** Where the background flashes, a `PlaneEngine` gives the cells of an odd generation state 2. */
export function isOddPhase({ states }: Cells): boolean {
  return states?.[0] === 2;
}
