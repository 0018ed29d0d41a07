/** What the kernel must know of the tiles along a grid's edges. See layout.ts. */

import { ghostsOf } from "../../../core/seams.js";
import type { MemoryPlan } from "../../kernels/memory-plan.js";
import { type SleepingLayout, TILE_BYTES, TILE_HEIGHT, TILE_WIDTH } from "./layout.js";

/** From a cell on the grid's edge to a ghost of it. Words are indices in a state. */
export interface Link {
  readonly word: number;
  readonly bit: number;
  readonly ghostWord: number;
  readonly ghostBit: number;
  /** The tiles of the cells that touch the ghost: the first and the last, which may be one. */
  readonly neighbours: readonly [number, number];
}

/** Byte offsets in a link as the kernel reads it. Its words are byte offsets in a state. */
export const LINK = {
  word: 0,
  bit: 4,
  ghostWord: 8,
  ghostBit: 12,
  neighbours: 16,
  bytes: 24,
} as const;
/** Byte offsets in the record of a tile on the edge. All three are addresses. */
export const BORDER = { masks: 0, firstLink: 4, endOfLinks: 8 } as const;
/**
 * Byte offsets in a tile's masks: of its cells that are on the grid, and of those that have links.
 */
export const MASKS = { onGrid: 0, linked: TILE_BYTES } as const;

export class Borders {
  readonly links: readonly Link[];
  /** By the tile of their source. */
  readonly linksOfTile = new Map<number, Link[]>();
  /** The address of a byte for each tile: all ones, unless it is of the frame. */
  readonly steppable: number;
  /** The address of a word for each tile: that of its record, or 0 if it needs none. */
  readonly records: number;

  constructor(layout: SleepingLayout, plan: MemoryPlan) {
    const { width, height } = layout.grid;
    this.links = linksOf(layout);
    const { linksOfTile } = this;
    for (const link of this.links) {
      const tile = Math.floor(link.word / TILE_HEIGHT);
      if (!linksOfTile.get(tile)?.push(link)) linksOfTile.set(tile, [link]);
    }

    const steppable = new Uint8Array(layout.tiles);
    const records = new Int32Array(layout.tiles);
    // Tiles that are alike share their masks, to spare the cache.
    const knownMasks = new Map<string, number>();
    for (let top = 0; top < height; top += TILE_HEIGHT) {
      for (let left = 0; left < width; left += TILE_WIDTH) {
        const tile = layout.tileAt(left, top);
        steppable[tile] = 0xff;
        const links = linksOfTile.get(tile) ?? [];
        const overhangs = left + TILE_WIDTH > width || top + TILE_HEIGHT > height;
        if (links.length === 0 && !overhangs) continue;
        const masks = masksOf(layout, tile, links);
        const key = masks.join();
        if (!knownMasks.has(key)) knownMasks.set(key, plan.table(masks));
        const first = plan.table(Int32Array.from(links.flatMap(linkWords)));
        const end = first + links.length * LINK.bytes;
        records[tile] = plan.table(Int32Array.of(knownMasks.get(key)!, first, end));
      }
    }
    this.steppable = plan.table(new Int32Array(steppable.buffer));
    this.records = plan.table(records);
  }
}

function linksOf(layout: SleepingLayout): Link[] {
  const { grid } = layout;
  const nearestTile = (x: number, y: number): number =>
    layout.tileAt(
      Math.max(0, Math.min(x, grid.width - 1)),
      Math.max(0, Math.min(y, grid.height - 1)),
    );
  return ghostsOf(grid).map(({ x, y, sourceX, sourceY }) => ({
    word: layout.wordAt(sourceX, sourceY),
    bit: sourceX & 31,
    ghostWord: layout.wordAt(x, y),
    ghostBit: x & 31,
    neighbours: [nearestTile(x - 1, y - 1), nearestTile(x + 1, y + 1)],
  }));
}

function linkWords({ word, bit, ghostWord, ghostBit, neighbours }: Link): number[] {
  return [4 * word, bit, 4 * ghostWord, ghostBit, ...neighbours];
}

function masksOf(layout: SleepingLayout, tile: number, links: Link[]): Int32Array {
  const masks = new Int32Array(2 * TILE_HEIGHT);
  for (let word = 0; word < TILE_HEIGHT; word++) masks[word] = layout.onGrid(tile, word);
  for (const { word, bit } of links) masks[MASKS.linked / 4 + (word % TILE_HEIGHT)]! |= 1 << bit;
  return masks;
}
