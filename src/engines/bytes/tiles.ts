/**
 * The cells of the byte engine: a sparse set of tiles, with a byte for each cell.
 *
 * A tile holds the current generation and the one before it, which a step overwrites. Only the cells
 * within reach of one that differs from two generations ago are stale and need computing. Empty space,
 * still lifes and period 2 oscillators therefore cost nothing.
 */
import { lowestBit, type Rectangle } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import { InputError } from "../../core/support/input-error.js";
import { VECTOR_BYTES } from "../kernels/code.js";
import { reserve } from "../kernels/wasm.js";
import { type ByteKernel, type ByteProgram, REPORT } from "./kernel.js";
import { type Box, type ByteTile, Tiling } from "./tile.js";

/** Addresses must fit a signed 32-bit integer. */
const MOST_BYTES = 2 ** 31 - 2 ** 16;

export class ByteTiles {
  readonly all = new Set<ByteTile>();
  readonly kernel: ByteKernel;
  readonly side: number;
  /** The bytes of one generation of a tile. */
  readonly area: number;
  /** Views of the kernel's memory. Making a tile may replace them. */
  bytes: Uint8Array;
  words: Int32Array;
  /** Counts of the work since the last `clear`. */
  tileUpdates = 0;
  cellUpdates = 0;
  /** Whether the current generation is odd, which matters where the background flashes. */
  isOdd = false;
  onNewTile: (bounds: Rectangle) => void = () => {};

  private readonly tiling: Tiling;
  private readonly byTopAndLeft = new Map<number, Map<number, ByteTile>>();
  private lastFound: ByteTile | undefined;
  /** Which of the two generations is the current one. */
  private now: 0 | 1 = 0;
  private readonly populations: [number, number] = [0, 0];
  /** For each generation, the tiles that have stale cells in it. */
  private readonly awake = [new TileList(), new TileList()] as const;
  private readonly freeAddresses: number[] = [];
  private end: number;

  constructor(
    private readonly program: ByteProgram,
    grid: Grid,
  ) {
    this.kernel = program.createKernel();
    this.side = program.side;
    this.area = program.side ** 2;
    this.tiling = new Tiling(grid, program.side, program.rule.reach);
    this.end = program.firstTile;
    this.bytes = new Uint8Array(this.kernel.memory.buffer);
    this.words = new Int32Array(this.kernel.memory.buffer);
  }

  get population(): number {
    return this.populations[this.now];
  }

  get awakeCount(): number {
    return this.awake[0].length + this.awake[1].length;
  }

  populationOf(tile: ByteTile): number {
    return tile.populations[this.now];
  }

  /** The tiles that have live cells. */
  filled(): ByteTile[] {
    return [...this.all].filter((tile) => this.populationOf(tile) > 0);
  }

  /** The address of a tile's current generation, or of the one before. */
  addressOf(tile: ByteTile, age: 0 | 1 = 0): number {
    return tile.address + (this.now ^ age) * this.area;
  }

  /** The tile that holds a cell. */
  find(x: number, y: number): ByteTile | undefined {
    const [left, top] = [this.tiling.startOf(x), this.tiling.startOf(y)];
    if (this.lastFound?.left !== left || this.lastFound.top !== top)
      this.lastFound = this.byTopAndLeft.get(top)?.get(left);
    return this.lastFound;
  }

  obtain(x: number, y: number): ByteTile {
    return this.find(x, y) ?? this.create(this.tiling.startOf(x), this.tiling.startOf(y));
  }

  stateAt(x: number, y: number): number {
    const tile = this.find(x, y);
    if (!tile) return 0;
    return this.bytes[this.addressOf(tile) + (y - tile.top) * this.side + x - tile.left]!;
  }

  /** Kills every cell, and keeps the tiles. */
  clear(): void {
    for (const tile of this.all) {
      const { address, populations, stale } = tile;
      if (populations[0] + populations[1] > 0) this.bytes.fill(0, address, address + 2 * this.area);
      populations.fill(0);
      stale[0].right = stale[1].right = 0;
    }
    this.populations.fill(0);
    this.awake[0].length = this.awake[1].length = 0;
    this.tileUpdates = 0;
  }

  /** Removes the tiles in which no cell lives or is about to. */
  removeEmpty(): void {
    for (const tile of this.all) {
      const { populations, stale } = tile;
      if (populations[0] + populations[1] + stale[0].right + stale[1].right > 0) continue;
      this.relink(tile, null);
      this.all.delete(tile);
      const row = this.byTopAndLeft.get(tile.top)!;
      row.delete(tile.left);
      if (row.size === 0) this.byTopAndLeft.delete(tile.top);
      this.freeAddresses.push(tile.address);
    }
    this.lastFound = undefined;
  }

  /** Flips a stretch: a live cell dies, and a dead one takes the state. Then call `finishEdits`. */
  toggle(x: number, y: number, bits: number, state: number): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const tile = this.obtain(x + lowestBit(rest), y);
      const [column, row] = [x + lowestBit(rest) - tile.left, y - tile.top];
      const at = this.addressOf(tile) + row * this.side + column;
      const wasDead = this.bytes[at] === 0;
      this.bytes[at] = wasDead ? state : 0;
      this.addPopulation(tile, wasDead ? 1 : -1);
      this.markStale(tile, this.now, column, row, column + 1, row + 1);
    }
  }

  /** Notes that a tile's bytes were written, with this gain in population. Then call `finishEdits`. */
  noteRewritten(tile: ByteTile, gain: number): void {
    this.addPopulation(tile, gain);
    this.markStale(tile, this.now, 0, 0, tile.width, tile.height);
  }

  finishEdits(): void {
    const { items, length } = this.awake[this.now];
    for (let i = 0; i < length; i++) {
      const { left, top, right, bottom } = items[i]!.stale[this.now];
      this.markAround(items[i]!, left, top, right, bottom);
    }
  }

  step(): void {
    this.now = this.now === 0 ? 1 : 0;
    const awake = this.awake[this.now];
    for (let i = 0; i < awake.length; i++) this.update(awake.items[i]!);
    this.tileUpdates += awake.length;
    awake.length = 0;
    this.isOdd = !this.isOdd;
  }

  private update(tile: ByteTile): void {
    const stale = tile.stale[this.now];
    stale.left &= -VECTOR_BYTES;
    stale.top &= -2;
    const { left, top, right, bottom } = stale;
    this.fillFrame(tile, stale);
    stale.right = 0;
    const to = this.addressOf(tile) + top * this.side + left;
    this.kernel.step(to, right - left, bottom - top, Number(this.isOdd));
    this.cellUpdates += (right - left) * (bottom - top);
    const { words } = this;
    if (words[REPORT.right] === 0) return;
    this.addPopulation(tile, words[REPORT.gain]!);
    this.markAround(
      tile,
      left + words[REPORT.left]!,
      top + words[REPORT.top]!,
      left + words[REPORT.right]!,
      top + words[REPORT.bottom]!,
    );
  }

  /** Copies an area of the generation before, with the cells within reach of it, into the frame. */
  private fillFrame({ links }: ByteTile, area: Box): void {
    const { kernel, side } = this;
    const { frame, blankRow, rule } = this.program;
    for (let i = 0; i < links.length; i++) {
      const link = links[i]!;
      const x = Math.max(link.left, area.left - rule.reach);
      const y = Math.max(link.top, area.top - rule.reach);
      const width = Math.min(link.right, area.right + rule.reach) - x;
      const height = Math.min(link.bottom, area.bottom + rule.reach) - y;
      if (width <= 0 || height <= 0) continue;
      const to = frame.address + (y - area.top) * frame.stride + x - area.left;
      if (link.source) {
        const across = link.vx * side + link.ux;
        const down = link.vy * side + link.uy;
        const origin = this.addressOf(link.source, 1) + link.v * side + link.u;
        kernel.copy(to, width, height, origin + y * down + x * across, down, across);
      } else kernel.copy(to, width, height, blankRow, 0, 1);
    }
  }

  /** Makes the next generation stale within reach of these cells of a tile. */
  private markAround(
    tile: ByteTile,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const { reach } = this.program.rule;
    const next = this.now === 0 ? 1 : 0;
    for (let i = 0; i < tile.links.length; i++) {
      const link = tile.links[i]!;
      const x0 = Math.max(link.left, left - reach);
      const y0 = Math.max(link.top, top - reach);
      const x1 = Math.min(link.right, right + reach) - 1;
      const y1 = Math.min(link.bottom, bottom + reach) - 1;
      if (x1 < x0 || y1 < y0 || link.isDead) continue;
      const u0 = link.u + link.ux * x0 + link.uy * y0;
      const v0 = link.v + link.vx * x0 + link.vy * y0;
      const u1 = link.u + link.ux * x1 + link.uy * y1;
      const v1 = link.v + link.vx * x1 + link.vy * y1;
      this.markStale(
        link.source ?? this.create(link.sourceLeft, link.sourceTop),
        next,
        Math.min(u0, u1),
        Math.min(v0, v1),
        Math.max(u0, u1) + 1,
        Math.max(v0, v1) + 1,
      );
    }
  }

  private markStale(
    tile: ByteTile,
    generation: 0 | 1,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const box = tile.stale[generation];
    const wasEmpty = box.right === 0;
    if (wasEmpty) this.awake[generation].push(tile);
    if (wasEmpty || left < box.left) box.left = left;
    if (wasEmpty || top < box.top) box.top = top;
    if (wasEmpty || right > box.right) box.right = right;
    if (wasEmpty || bottom > box.bottom) box.bottom = bottom;
  }

  private addPopulation(tile: ByteTile, gain: number): void {
    tile.populations[this.now] += gain;
    this.populations[this.now] += gain;
  }

  private create(left: number, top: number): ByteTile {
    const tile = this.tiling.createTile(left, top, this.freeAddresses.pop() ?? this.allocate());
    const row = this.byTopAndLeft.get(top) ?? new Map<number, ByteTile>();
    this.byTopAndLeft.set(top, row.set(left, tile));
    this.all.add(tile);
    for (const link of tile.links)
      if (!link.isDead) link.source = this.find(link.sourceLeft, link.sourceTop) ?? null;
    this.relink(tile, tile);
    this.onNewTile({ left, top, width: tile.width, height: tile.height });
    return tile;
  }

  /** Sets the source of every link that leads to this tile's place. */
  private relink({ left, top, links }: ByteTile, source: ByteTile | null): void {
    for (const neighbour of new Set(links.map((link) => link.source))) {
      for (const link of neighbour?.links ?? [])
        if (link.sourceLeft === left && link.sourceTop === top && !link.isDead)
          link.source = source;
    }
  }

  private allocate(): number {
    const address = this.end;
    // Copying may read a vector past the end of a tile.
    const needed = address + 2 * this.area + VECTOR_BYTES;
    if (needed > MOST_BYTES) {
      throw new InputError(
        `the pattern has spread over more than 2 GiB of memory in rule ${this.program.rule.name}. ` +
          "Use fewer generations, a lower max_population or a bounded grid.",
      );
    }
    this.end += 2 * this.area;
    if (needed > this.bytes.length) {
      reserve(this.kernel.memory, Math.min(MOST_BYTES, needed + (needed >> 2)));
      this.bytes = new Uint8Array(this.kernel.memory.buffer);
      this.words = new Int32Array(this.kernel.memory.buffer);
    }
    return address;
  }
}

/** A list that keeps its storage when it is emptied, which an array does not. */
class TileList {
  readonly items: ByteTile[] = [];
  length = 0;

  push(tile: ByteTile): void {
    this.items[this.length++] = tile;
  }
}
