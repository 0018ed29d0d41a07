/**
 * How the plane lies in memory.
 *
 * The plane is a sparse set of tiles, each 28x28 cells in the middle of a 32x32 frame. A frame is a
 * word for each row, in the order of kernels/row-vectors.ts, and column x is bit x. An update
 * fills the frame's two-cell rim from the eight tiles around, and advances two generations, which
 * uses the rim up.
 *
 * A tile is updated only if its frame differs from what it was two generations before. Empty space,
 * still lifes and period 2 oscillators therefore sleep, and cost nothing. A tile keeps both of the
 * generations that it computed last, and the population of each.
 *
 * A tile is known by the index of its first word. Words 0 to `TILE_WORDS` are a blank tile, which
 * stands in for every missing neighbour; its bookkeeping words hold the totals of the whole plane.
 * The populations of the last stride follow it, then a general kernel's rules, and then the tiles.
 */
import type { Rectangle } from "../../core/cells.js";
import { rowWords } from "../kernels/row-vectors.js";

export const TILE_SIDE = 28;
export const RIM = 2;
export const FRAME_SIDE = TILE_SIDE + 2 * RIM;
/** The bits of a row that lie inside the rim. */
export const INSIDE = ((1 << TILE_SIDE) - 1) << RIM;
/** The bits of a row that lie in the rim of the tile to the west, and to the east. */
export const WEST_EDGE = 3 << RIM;
export const EAST_EDGE = 3 << TILE_SIDE;

/** Word offsets in a tile. */
export const TILE = {
  /** The even generation's frame, its rim clear. */
  even: 0,
  /** The frame of the odd generation before it, whose rim holds stale bits. */
  odd: 32,
  /** The tile itself and those around it, indexed by `direction`; `BLANK` where there is none. */
  links: 64,
  evenPopulation: 73,
  oddPopulation: 74,
  /** The next tile that is due for an update, `END` after the last; 0 while this one sleeps. */
  nextAwake: 75,
  /** The same list as the last update found it. */
  nextBusy: 76,
  /** The tile's place, counted in tiles. */
  column: 77,
  row: 78,
  /** The next tile in its hash bucket, or in the list of free tiles. */
  chain: 79,
  /** For how many updates in a row the tile has changed but kept its population, as a ship does. */
  gliding: 80,
  /** During an update, one bit for each direction in which the tile's changes are seen. */
  changes: 81,
  /** In the blank tile, how many tiles the last stride updated. */
  updates: 82,
  /** In the blank tile, 1 if the plane was loaded with an odd generation. See core/rule-background.ts. */
  startsOdd: 83,
  /** Set when the tile is woken. In the blank tile, it means that the last update needs a new tile. */
  woken: 84,
  /** One bit for each direction whose link is not `BLANK`. */
  linked: 85,
} as const;

/**
 * With two states, rounded up to whole vectors of 512 bits. A Generations rule adds more: see
 * generations/generations-plane.ts.
 */
export const TILE_WORDS = 96;
/** A stride has at most so many generations. */
export const LONGEST_STRIDE = 48;
export const BLANK = 0;
export const END = 1;

export function direction(dx: number, dy: number): number {
  return 3 * (dx + 1) + dy + 1;
}

export const SELF: number = direction(0, 0);

const ROW_WORDS = rowWords(FRAME_SIDE);

/** The word of a frame that holds row y. */
export function rowWord(y: number): number {
  return ROW_WORDS[y]!;
}

/** For each word of a frame, the bits that are not rim. */
export const INSIDE_OF_WORD: Int32Array = new Int32Array(FRAME_SIDE);
for (let y = RIM; y < RIM + TILE_SIDE; y++) INSIDE_OF_WORD[rowWord(y)] = INSIDE;

export function tileIndexOf(coordinate: number): number {
  // The origin is in the middle of a tile, where a small pattern has the most room.
  return Math.floor((coordinate + TILE_SIDE / 2) / TILE_SIDE);
}

/** The coordinate of the first cell in a column or row of tiles. */
export function tileStart(index: number): number {
  return index * TILE_SIDE - TILE_SIDE / 2;
}

export function tileBounds(column: number, row: number): Rectangle {
  return { left: tileStart(column), top: tileStart(row), width: TILE_SIDE, height: TILE_SIDE };
}
