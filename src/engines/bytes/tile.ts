/** The tiles of the byte engine, and what lies around each of them on any grid. */
import type { Rectangle } from "../../core/cells.js";
import type { BoundedGrid, Grid } from "../../core/grid.js";
import { cellAt, type Seams, seamsOf } from "../../core/seams.js";

/** A rectangle of a tile, right and bottom excluded. It is empty if `right` is 0. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A square of cells, cut short at the edge of a bounded grid. It holds two generations. */
export interface ByteTile extends Rectangle {
  /** Of the first generation's bytes. The second's follow them. */
  readonly address: number;
  readonly populations: [number, number];
  /** For each generation, the cells that may not be what the rule makes of the other. */
  readonly stale: readonly [Box, Box];
  /** Together they cover the tile and all cells within reach of it, in reading order. */
  readonly links: readonly Link[];
}

/** A rectangle in a tile's own coordinates, all of whose cells come from one tile: the source. */
export interface Link extends Readonly<Box> {
  /** Beyond a dead edge there is no source. */
  readonly isDead: boolean;
  /** The source's corner on the grid. */
  readonly sourceLeft: number;
  readonly sourceTop: number;
  /** Null while the source does not exist, which means that its cells are dead. */
  source: ByteTile | null;
  /** The position (x, y) stands for the source's cell (u + ux x + uy y, v + vx x + vy y). */
  readonly u: number;
  readonly ux: number;
  readonly uy: number;
  readonly v: number;
  readonly vx: number;
  readonly vy: number;
}

/** The cell that a position stands for, and where steps to the right and down lead from there. */
type Image = readonly [x: number, y: number, ux: number, uy: number, vx: number, vy: number];

/** How a grid is cut into tiles. */
export class Tiling {
  /** On the plane the origin is in the middle of a tile, where a small pattern has the most room. */
  private readonly offset: number;
  private readonly doubled: BoundedGrid | null = null;

  constructor(
    private readonly grid: Grid,
    private readonly side: number,
    private readonly reach: number,
  ) {
    this.offset = grid.kind === "plane" ? side / 2 : 0;
    if (grid.kind === "plane") return;
    const { kind, width, height, skew } = grid;
    const doubled = { kind, width: 2 * width, height: 2 * height };
    this.doubled = skew ? { ...doubled, skew: { ...skew, shift: 2 * skew.shift } } : doubled;
  }

  /** The first coordinate of the tiles that hold this one, along either axis. */
  startOf(coordinate: number): number {
    return Math.floor((coordinate + this.offset) / this.side) * this.side - this.offset;
  }

  createTile(left: number, top: number, address: number): ByteTile {
    const { reach } = this;
    const { width, height } = this.sizeAt(left, top);
    const links: Link[] = [];
    for (let y = -reach; y < height + reach; y = links.at(-1)!.bottom) {
      const first = links.length;
      let bottom = height + reach;
      for (let x = -reach; x < width + reach; x = links.at(-1)!.right) {
        links.push(this.linkAt(left, top, x, y));
        bottom = Math.min(bottom, links.at(-1)!.bottom);
      }
      for (const link of links.slice(first))
        Object.assign(link, { bottom, right: Math.min(link.right, width + reach) });
    }
    const empty = (): Box => ({ left: 0, top: 0, right: 0, bottom: 0 });
    const stale = [empty(), empty()] as const;
    return { left, top, width, height, address, populations: [0, 0], stale, links };
  }

  private sizeAt(left: number, top: number): { width: number; height: number } {
    const { grid, side } = this;
    if (grid.kind === "plane") return { width: side, height: side };
    return { width: Math.min(side, grid.width - left), height: Math.min(side, grid.height - top) };
  }

  /** The largest link whose top left is (x, y) of the tile at (left, top). */
  private linkAt(left: number, top: number, x: number, y: number): Link {
    const image = this.imageOf(left + x, top + y);
    const [cellX, cellY, ux, uy, vx, vy] = image ?? [left + x, top + y, 1, 0, 0, 1];
    const [sourceLeft, sourceTop] = [this.startOf(cellX), this.startOf(cellY)];
    const [u, v] = [cellX - sourceLeft, cellY - sourceTop];
    const size = this.sizeAt(sourceLeft, sourceTop);
    const width = size.width > u ? size.width : this.side;
    const height = size.height > v ? size.height : this.side;
    const cellsLeft = (du: number, dv: number): number =>
      du > 0 ? width - u : du < 0 ? u + 1 : dv > 0 ? height - v : v + 1;
    return {
      left: x,
      top: y,
      right: x + cellsLeft(ux, vx),
      bottom: y + cellsLeft(uy, vy),
      isDead: !image,
      sourceLeft,
      sourceTop,
      source: null,
      u: u - ux * x - uy * y,
      ux,
      uy,
      v: v - vx * x - vy * y,
      vx,
      vy,
    };
  }

  /** On a grid of twice the size each cell has four parts, which show how a seam has turned it. */
  private imageOf(x: number, y: number): Image | null {
    const { doubled } = this;
    if (!doubled) return [x, y, 1, 0, 0, 1];
    // Crossing a seam twice leads back, unless it is shifted. That saves many crossings of a tiny grid.
    const { left, top } = doubled.skew?.shift ? ({} as Seams) : seamsOf(doubled);
    const [across, down] = [left ? x % doubled.width : x, top ? y % doubled.height : y];
    const partAt = (dx: number, dy: number): [number, number] | null =>
      cellAt(doubled, 2 * across + dx, 2 * down + dy);
    const corner = partAt(0, 0);
    if (!corner) return null;
    const [[u, v], right, below] = [corner, partAt(1, 0)!, partAt(0, 1)!];
    return [u >> 1, v >> 1, right[0] - u, below[0] - u, right[1] - v, below[1] - v];
  }
}
