/**
 * The plane in a Generations rule.
 *
 * A tile's two frames hold its live cells, in whatever state, so populations, sleeping and lone
 * tiles work as they do with two states. After its usual words come a frame of working space, and a
 * pair of frames for each layer of ages.
 */
import { type Cells, lowestBit, type Start, type StretchVisitor } from "../../core/cells.js";
import { countBits, type Rule3x3 } from "../../core/rule.js";
import type { Wire } from "../kernels/circuit.js";
import { op } from "../kernels/code.js";
import type { PlaneCircuit } from "../plane/circuit.js";
import { fillFrame, type Put, stepFrame, type TileCode, type TileSteps } from "../plane/kernel.js";
import { Plane } from "../plane/plane.js";
import {
  BLANK,
  RIM,
  rowWord,
  TILE,
  TILE_SIDE,
  TILE_WORDS,
  tileIndexOf,
  tileStart,
} from "../plane/tile-layout.js";
import { age, ageLayers, union } from "./ageing.js";

const FRAME_WORDS = TILE.odd;
const SCRATCH = TILE_WORDS;

/** The word at which a layer's pair of frames begins. */
function layerWord(digit: number): number {
  return SCRATCH + FRAME_WORDS + 2 * FRAME_WORDS * digit;
}

class GenerationsSteps implements TileSteps {
  readonly tileWords: number;
  private readonly layers: readonly number[];

  constructor(private readonly rule: Rule3x3) {
    this.layers = Array.from({ length: ageLayers(rule) }, (_, digit) => layerWord(digit));
    this.tileWords = layerWord(this.layers.length);
  }

  toOdd(circuit: PlaneCircuit, tile: TileCode): void {
    for (const layer of [0, ...this.layers]) fillFrame(tile, layer);
    this.step(circuit, tile, (j, layer, next) => tile.setVector(layer + TILE.odd, j, next));
  }

  toEven(circuit: PlaneCircuit, tile: TileCode, noteChanges: Put): void {
    const changes: Wire[] = [];
    this.step(circuit, tile, (j, layer, next) => {
      const inside = tile.code.wire(op("v128.and", next, tile.inside(j)));
      changes.push(tile.code.wire(op("v128.xor", inside, tile.vector(layer + TILE.even, j))));
      tile.setVector(layer + TILE.even, j, inside);
      if (changes.length > this.layers.length) noteChanges(j, union(changes.splice(0)));
    });
  }

  /** One generation of the odd frames. `put` is given each layer of each vector. */
  private step(
    circuit: PlaneCircuit,
    tile: TileCode,
    put: (j: number, layer: number, next: Wire) => void,
  ): void {
    const agesAt = (j: number): Wire[] =>
      this.layers.map((layer) => tile.vector(layer + TILE.odd, j));
    for (const j of tile.rows.vectors) {
      tile.setVector(SCRATCH, j, op("v128.andnot", tile.vector(TILE.odd, j), union(agesAt(j))));
    }
    const putAged = (j: number, fires: Wire): void => {
      const next = age(
        tile.code,
        this.rule,
        { firing: tile.vector(SCRATCH, j), ages: agesAt(j) },
        fires,
      );
      put(j, 0, next.live);
      for (const [digit, layer] of this.layers.entries()) put(j, layer, next.ages[digit]!);
    };
    stepFrame(circuit, tile, SCRATCH, putAged);
  }
}

export class GenerationsPlane extends Plane {
  private readonly digits: number;

  constructor(rule: Rule3x3) {
    super(rule, new GenerationsSteps(rule));
    this.digits = ageLayers(rule);
  }

  override load(start: Start): void {
    super.load(start);
    if ("xy" in start && start.states) this.setAges(start, 0, 0);
  }

  override toggle(cells: Cells, left: number, top: number): void {
    super.toggle(cells, left, top);
    this.setAges(cells, left, top);
  }

  override hasAll(cells: Cells, left: number, top: number): boolean {
    for (let i = 0; i < cells.xy.length; i += 2) {
      const [x, y] = [left + cells.xy[i]!, top + cells.xy[i + 1]!];
      if (!this.has(x, y)) return false;
      const { tile, row, bit } = this.locate(x, y);
      if (this.ageAt(tile, row, bit) + 1 !== (cells.states?.[i >> 1] ?? 1)) return false;
    }
    return true;
  }

  override countMissingFrom(other: GenerationsPlane): number {
    const { tiles } = this;
    let missing = 0;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      const twin = other.tiles.find(
        tiles.words[tile + TILE.column]!,
        tiles.words[tile + TILE.row]!,
      );
      for (let y = RIM; y < RIM + TILE_SIDE; y++) {
        const live = this.rowOf(tile, y);
        if (live === 0) continue;
        let unlike = ~other.rowOf(twin, y);
        for (let digit = 0; digit < this.digits; digit++) {
          unlike |=
            this.rowOf(tile + layerWord(digit), y) ^ other.rowOf(twin + layerWord(digit), y);
        }
        missing += countBits(live & unlike);
      }
    }
    return missing;
  }

  override forEachStretchIn(tile: number, visit: StretchVisitor): void {
    const left = tileStart(this.tiles.words[tile + TILE.column]!) - RIM;
    const top = tileStart(this.tiles.words[tile + TILE.row]!) - RIM;
    for (let y = RIM; y < RIM + TILE_SIDE; y++) {
      for (let rest = this.rowOf(tile, y); rest !== 0; ) {
        const age = this.ageAt(tile, y, lowestBit(rest));
        let alike = rest;
        for (let digit = 0; digit < this.digits; digit++) {
          const layer = this.rowOf(tile + layerWord(digit), y);
          alike &= (age >> digit) & 1 ? layer : ~layer;
        }
        visit(left, top + y, alike, age + 1);
        rest ^= alike;
      }
    }
  }

  private ageAt(tile: number, row: number, bit: number): number {
    let age = 0;
    for (let digit = 0; digit < this.digits; digit++) {
      age |= ((this.rowOf(tile + layerWord(digit), row) >>> bit) & 1) << digit;
    }
    return age;
  }

  private setAges(cells: Cells, left: number, top: number): void {
    const { words } = this.tiles;
    for (let i = 0; i < cells.xy.length; i += 2) {
      const { tile, row, bit } = this.locate(left + cells.xy[i]!, top + cells.xy[i + 1]!);
      const isLive = (this.rowOf(tile, row) >>> bit) & 1;
      const age = isLive ? (cells.states?.[i >> 1] ?? 1) - 1 : 0;
      for (let digit = 0; digit < this.digits; digit++) {
        const word = tile + layerWord(digit) + TILE.even + rowWord(row);
        words[word] = (words[word]! & ~(1 << bit)) | (((age >> digit) & 1) << bit);
      }
    }
  }

  /** A cell's place in its tile's frame. */
  private locate(x: number, y: number): { tile: number; row: number; bit: number } {
    const [column, row] = [tileIndexOf(x), tileIndexOf(y)];
    const tile = this.tiles.find(column, row);
    return { tile, row: y - tileStart(row) + RIM, bit: x - tileStart(column) + RIM };
  }
}
