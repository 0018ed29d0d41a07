/**
 * Sleeping tiles (see layout.ts) for avalanches.
 *
 * Each copy of the grid is a ring of six states, where an ordinary run has two. A step thus
 * overwrites the state of six generations before. Ash of period 1, 2, 3 or 6 sleeps, and the
 * changes that are left are the very ones that an avalanche's size adds up.
 *
 * A tile is touched if it has changed in either copy since the two were last equal. Copying and
 * comparing leave out all other tiles.
 */
import { type Cells, cellsOf, forEachCell } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import { countBits, type Rule3x3 } from "../../../core/rule.js";
import { reportProgress } from "../../../core/support/progress.js";
import { type AvalancheEngine, LAG } from "../../avalanche-engine.js";
import { AvalancheKernel, TOTALS } from "./avalanche-kernel.js";
import { GROUP, SleepingLayout, TILE_HEIGHT } from "./layout.js";

/** Tiles stepped between two reports of progress: a few milliseconds' worth. */
const TILES_PER_REPORT = 2 ** 17;

/** One copy of the grid. */
interface Ring {
  /** The address and the digest of each state. */
  readonly states: readonly number[];
  readonly digests: Int32Array;
  /** Which state is the current one. */
  phase: number;
  /** Since the last flip. */
  generation: number;
}

export class AvalancheGrid implements AvalancheEngine {
  private readonly layout: SleepingLayout;
  private readonly kernel: AvalancheKernel;
  private readonly words: Int32Array;
  private readonly bytes: Uint8Array;
  private readonly disturbed: Ring;
  private readonly calm: Ring;
  /** The tiles whose six states do not repeat every two generations, and every three. */
  private readonly notPeriod2 = new Set<number>();
  private readonly notPeriod3 = new Set<number>();
  private arePeriodsNoted = false;
  private tilesSinceReport = 0;

  constructor(rule: Rule3x3, grid: BoundedGrid) {
    this.layout = new SleepingLayout(grid);
    this.kernel = new AvalancheKernel(rule, this.layout, 2 * LAG);
    this.words = new Int32Array(this.kernel.buffer);
    this.bytes = new Uint8Array(this.kernel.buffer);
    const ringFrom = (first: number): Ring => {
      const states = this.kernel.states.slice(first, first + LAG);
      return { states, digests: new Int32Array(LAG), phase: 0, generation: 0 };
    };
    this.disturbed = ringFrom(0);
    this.calm = ringFrom(LAG);
  }

  get population(): number {
    return this.populationOf(this.disturbed);
  }

  get digest(): number {
    const { digests, phase } = this.disturbed;
    return digests[phase]! ^ Math.imul(this.population, 0x9e3779b1);
  }

  /** It goes round the period until every state of the ring is filled. */
  load(cells: Cells, period: number): void {
    const { layout, bytes, disturbed } = this;
    for (const state of disturbed.states) {
      bytes.fill(0, state, state + layout.stateBytes);
      layout.wakeAll(bytes, state);
    }
    disturbed.digests.fill(0);
    for (let tile = 0; tile < layout.usedTiles; tile++) this.touch(tile);
    forEachCell(cells, (x, y) => this.flip(x, y));
    this.advance(Math.ceil(LAG / period) * period);
    this.notePeriods();
    this.copy(disturbed, this.calm);
  }

  flip(x: number, y: number): void {
    const { layout, kernel, words, bytes, disturbed } = this;
    const { states, phase } = disturbed;
    const state = states[phase]!;
    const [tile, word, bit] = [layout.tileAt(x, y), layout.wordAt(x, y), x & 31];
    words[state / 4 + word]! ^= 1 << bit;
    const gain = (words[state / 4 + word]! >>> bit) & 1 ? 1 : -1;
    words[(state + layout.populations) / 4 + tile]! += gain;
    words[(state + layout.total) / 4]! += gain;
    // The kernel reads each half of a row as a signed number.
    const value = gain * ((1 << (16 + (bit & 15))) >> 16);
    const weight = kernel.placeWeights[2 * (word % TILE_HEIGHT) + (bit >> 4)]!;
    disturbed.digests[phase]! += Math.imul(value * weight, kernel.tileWeights[tile]!);
    disturbed.generation = 0;
    this.arePeriodsNoted = false;

    this.touch(tile);
    for (let dy = -1; dy <= 1; dy += 2) {
      for (let dx = -1; dx <= 1; dx += 2) layout.wake(bytes, state, layout.tileAt(x + dx, y + dy));
    }
    // This state no longer follows from the one before, so the step from that one must be made
    // again.
    layout.wake(bytes, states[(phase + LAG - 1) % LAG]!, tile);
    for (const link of kernel.borders.linksOfTile.get(tile) ?? []) {
      if (link.word !== word || link.bit !== bit) continue;
      words[state / 4 + link.ghostWord]! ^= 1 << link.ghostBit;
      this.touch(Math.floor(link.ghostWord / TILE_HEIGHT));
      for (const neighbour of link.neighbours) layout.wake(bytes, state, neighbour);
    }
  }

  step(): number {
    this.stepRing(this.disturbed);
    return this.words[TOTALS.changes]!;
  }

  advance(generations: number): void {
    this.advanceRing(this.disturbed, generations);
  }

  rewind(): void {
    this.copy(this.calm, this.disturbed);
  }

  repeatsAfter(generations: number): boolean {
    const { words, disturbed, calm } = this;
    const { phase } = disturbed;
    const rowsOf = (ring: Ring, tile: number, at: number): Int32Array => {
      const first = this.wordOf(ring, tile, at);
      return words.subarray(first, first + TILE_HEIGHT);
    };
    const saved = new Map<number, Int32Array>();
    for (const tile of this.touchedTiles()) saved.set(tile, rowsOf(disturbed, tile, phase).slice());
    this.advance(generations);
    const isAsItWas = (tile: number): boolean => {
      // The calm copy still has a tile that was untouched until now.
      const earlier = saved.get(tile) ?? rowsOf(calm, tile, phase);
      const now = this.wordOf(disturbed, tile, disturbed.phase);
      return earlier.every((row, i) => row === words[now + i]);
    };
    if (disturbed.phase === phase) return this.touchedTiles().every(isAsItWas);
    for (let tile = 0; tile < this.layout.usedTiles; tile++) if (!isAsItWas(tile)) return false;
    return true;
  }

  shortPeriod(): number {
    this.notePeriods();
    return (this.notPeriod2.size > 0 ? 3 : 1) * (this.notPeriod3.size > 0 ? 2 : 1);
  }

  finish(duration: number): number {
    const { layout, words, disturbed, calm } = this;
    if (!this.arePeriodsNoted) this.notePeriods();
    this.advanceRing(calm, duration);
    let differences = 0;
    for (const tile of this.touchedTiles()) {
      const ours = this.wordOf(disturbed, tile, disturbed.phase);
      const theirs = this.wordOf(calm, tile, calm.phase);
      for (let i = 0; i < TILE_HEIGHT; i++) {
        const unlike = words[ours + i]! ^ words[theirs + i]!;
        if (unlike !== 0) differences += countBits(unlike & layout.onGrid(tile, i));
      }
    }
    this.copy(disturbed, calm);
    return differences;
  }

  cells(): Cells {
    const { layout, calm } = this;
    const words = this.words.subarray(this.wordOf(calm, 0, calm.phase));
    const population = this.populationOf(calm);
    return cellsOf({ population, forEachStretch: (visit) => layout.forEachStretch(visit, words) });
  }

  /** Gives how many tiles were awake. */
  private stepRing(ring: Ring): number {
    const { words } = this;
    const from = ring.phase;
    const to = from === LAG - 1 ? 0 : from + 1;
    this.kernel.step(ring.states[from]!, ring.states[to]!);
    ring.digests[to]! += words[TOTALS.digestGain]!;
    ring.phase = to;
    ring.generation++;
    const stepped = words[TOTALS.tilesStepped]!;
    this.tilesSinceReport += stepped;
    if (this.tilesSinceReport >= TILES_PER_REPORT) {
      this.tilesSinceReport = 0;
      reportProgress("stepping", ring.generation);
    }
    return stepped;
  }

  /** After a whole round in which no tile was awake, only the phase changes. */
  private advanceRing(ring: Ring, generations: number): void {
    let left = generations;
    for (let idle = 0; left > 0 && idle < LAG; left--)
      idle = this.stepRing(ring) > 0 ? 0 : idle + 1;
    ring.phase = (ring.phase + left) % LAG;
  }

  /** Tiles that are awake only in the target stay so, which costs a step and changes nothing. */
  private copy(source: Ring, target: Ring): void {
    const { layout, words, bytes } = this;
    const touched = this.touchedTiles();
    for (let phase = 0; phase < LAG; phase++) {
      const [from, to] = [source.states[phase]!, target.states[phase]!];
      const copyWords = (first: number, count: number): void => {
        for (let i = first; i < first + count; i++) words[(to >> 2) + i] = words[(from >> 2) + i]!;
      };
      for (const tile of touched) {
        copyWords(tile * TILE_HEIGHT, TILE_HEIGHT);
        copyWords((layout.populations >> 2) + tile, 1);
      }
      copyWords(layout.total >> 2, 1);
      for (let group = 0; group < layout.groups; group++) {
        if (bytes[from + layout.awakeGroups + group] === 0) continue;
        bytes[to + layout.awakeGroups + group] = 1;
        copyWords((layout.awake + group * GROUP) >> 2, GROUP >> 2);
      }
    }
    target.digests.set(source.digests);
    target.phase = source.phase;
    target.generation = source.generation;
    for (const tile of touched) bytes[this.kernel.touchedMarks + tile] = 0;
    words[TOTALS.touchedTiles] = 0;
  }

  private notePeriods(): void {
    for (const tile of this.touchedTiles()) {
      this.notPeriod2[this.hasPeriod(tile, 2) ? "delete" : "add"](tile);
      this.notPeriod3[this.hasPeriod(tile, 3) ? "delete" : "add"](tile);
    }
    this.arePeriodsNoted = true;
  }

  private hasPeriod(tile: number, period: number): boolean {
    const { words, disturbed } = this;
    for (let phase = period; phase < LAG; phase++) {
      const earlier = this.wordOf(disturbed, tile, phase - period);
      const later = this.wordOf(disturbed, tile, phase);
      for (let i = 0; i < TILE_HEIGHT; i++)
        if (words[earlier + i] !== words[later + i]) return false;
    }
    return true;
  }

  private touchedTiles(): Int32Array {
    const first = this.kernel.touchedList >> 2;
    return this.words.subarray(first, first + this.words[TOTALS.touchedTiles]!);
  }

  private touch(tile: number): void {
    const { words, bytes, kernel } = this;
    if (bytes[kernel.touchedMarks + tile]) return;
    bytes[kernel.touchedMarks + tile] = 1;
    words[(kernel.touchedList >> 2) + words[TOTALS.touchedTiles]!++] = tile;
  }

  private populationOf({ states, phase }: Ring): number {
    return this.words[(states[phase]! + this.layout.total) >> 2]!;
  }

  private wordOf({ states }: Ring, tile: number, phase: number): number {
    return (states[phase]! >> 2) + tile * TILE_HEIGHT;
  }
}
