/** Generates the step of a grid whose tiles sleep. See layout.ts. */

import { BitCounter } from "../../kernels/bit-counter.js";
import type { RowSummary, Wire } from "../../kernels/circuit.js";
import {
  type Expression,
  i64,
  load,
  loadByte,
  type Operand,
  op,
  type Procedure,
  store,
  storeByte,
  VECTOR_BYTES,
  ZERO,
} from "../../kernels/code.js";
import { MemoryPlan } from "../../kernels/memory-plan.js";
import { RowVectors } from "../../kernels/row-vectors.js";
import { HEADER_BYTES } from "../dense/layout.js";
import type { Step, StepperDesign } from "../stepper.js";
import { BORDER, Borders, LINK, type Link, MASKS } from "./borders.js";
import { GROUP, type SleepingLayout, TILE_BYTES, TILE_HEIGHT } from "./layout.js";

export interface SleepingDesign extends StepperDesign {
  readonly links: readonly Link[];
  /** The address of a word that counts the tiles stepped. */
  readonly counter: number;
}

export function sleepingDesign(layout: SleepingLayout): SleepingDesign {
  const plan = new MemoryPlan(HEADER_BYTES);
  const addresses = [plan.take(layout.stateBytes), plan.take(layout.stateBytes)] as const;
  const [counter, scratch] = [plan.take(4), plan.take(TILE_BYTES)];
  const borders = new Borders(layout, plan);
  return {
    plan,
    addresses,
    cells: { offset: 0, bytes: layout.populations },
    links: borders.links,
    counter,
    step: (step) => new TileWriter(step, layout, borders, scratch).stepAwake(counter),
  };
}

/** Emits further code for what a step changes. */
export interface TileObserver {
  /** The vector at this byte offset of a tile is being replaced. The first is at 0. */
  noteRows(at: number, old: Wire, next: Wire): void;
  /** After all the rows of a tile, if any of them has changed. */
  noteChangedTile(tile: Expression): void;
  /** A ghost in this tile has changed. */
  noteTouchedTile(tile: Expression): void;
}

/** The number of set bits in a tile's worth of memory. */
export function countTile(code: Procedure, address: Operand): Expression {
  const counter = new BitCounter(code);
  for (let at = 0; at < TILE_BYTES; at += code.vectorBytes) counter.add(address, at);
  return counter.total();
}

/** Emits the code that steps the awake tiles from one state to another. */
export class TileWriter {
  private readonly rows: RowVectors;

  constructor(
    private readonly step: Pick<Step, "code" | "circuit" | "from" | "to">,
    private readonly layout: SleepingLayout,
    private readonly borders: Borders,
    private readonly scratch: number,
    private readonly observer?: TileObserver,
  ) {
    this.rows = new RowVectors(step.code, TILE_HEIGHT);
  }

  /** Gives the new population, and adds the number of tiles stepped to the word at `counter`. */
  stepAwake(counter: number): Expression {
    const { layout } = this;
    const { code, to } = this.step;
    const total = code.variable("i32", load("i32", to, layout.total));
    code.walk({ first: 0, count: Math.ceil(layout.groups / GROUP), stride: GROUP }, (first) => {
      const groups = this.takeAwake(first, layout.awakeGroups, null);
      this.forEachBit(groups, first, (group) => this.stepGroup(group, total, counter));
    });
    code.emit(store("i32", to, layout.total, total));
    return total;
  }

  private stepGroup(group: Expression, total: Expression, counter: number): void {
    const { layout, borders } = this;
    const { code } = this.step;
    const first = code.variable("i32", op("i32.mul", group, GROUP));
    const tiles = this.takeAwake(first, layout.awake, borders.steppable);
    code.when(op("i64.ne", tiles, i64(0)), () => {
      const count = op("i32.wrap_i64", op("i64.popcnt", tiles));
      code.emit(store("i32", counter, 0, op("i32.add", load("i32", counter), count)));
      this.wakeGroupsAround(group);
      this.forEachBit(tiles, first, (tile) => {
        const border = code.variable("i32", load("i32", op("i32.shl", tile, 2), borders.records));
        code.either(
          border,
          () => this.stepTile(tile, total, border),
          () => this.stepTile(tile, total, null),
        );
      });
    });
  }

  /** `build` is given `first` plus the place of each set bit. It uses the bits up. */
  private forEachBit(
    bits: Expression,
    first: Expression,
    build: (index: Expression) => void,
  ): void {
    const { code } = this.step;
    code.while(op("i64.ne", bits, i64(0)), () => {
      const lowest = op("i32.wrap_i64", op("i64.ctz", bits));
      const index = code.variable("i32", op("i32.add", first, lowest));
      code.assign(bits, op("i64.and", bits, op("i64.sub", bits, i64(1))));
      build(index);
    });
  }

  /**
   * Clears 64 bytes of the state's array at `offset`, and gives a bit for each that was set. A byte
   * that is 0 in the array at the address `mask` does not count.
   */
  private takeAwake(first: Expression, offset: number, mask: number | null): Expression {
    const { code, from } = this.step;
    const bytes = code.variable("i32", op("i32.add", from, first));
    const awake = code.variable("i64", i64(0));
    for (let at = 0; at < GROUP; at += VECTOR_BYTES) {
      const asleep = op("i8x16.eq", load("v128", bytes, offset + at), ZERO);
      const due =
        mask === null
          ? op("v128.not", asleep)
          : op("v128.andnot", load("v128", first, mask + at), asleep);
      const bits = op("i64.shl", op("i64.extend_i32_u", op("i8x16.bitmask", due)), i64(at));
      code.assign(awake, op("i64.or", awake, bits));
      code.emit(store("v128", bytes, offset + at, ZERO));
    }
    return awake;
  }

  /** Marks every group that holds a neighbour of any tile of this one. */
  private wakeGroupsAround(group: Expression): void {
    const { columns, awakeGroups } = this.layout;
    const { code, to } = this.step;
    const neighbours = [-columns, 0, columns].flatMap((row) => [row - 1, row, row + GROUP]);
    for (const offset of new Set(neighbours.map((tile) => Math.floor(tile / GROUP)))) {
      code.emit(storeByte(op("i32.add", to, group), awakeGroups + offset, 1));
    }
  }

  private stepTile(tile: Expression, total: Expression, border: Expression | null): void {
    const { layout, rows, scratch, observer } = this;
    const { code, circuit, from, to } = this.step;
    const { vector } = code;
    const offset = code.variable("i32", op("i32.mul", tile, TILE_BYTES));
    // Offsets cannot be negative, so the source is the tile to the north-west.
    const corner = op("i32.sub", offset, (layout.columns + 1) * TILE_BYTES);
    const source = code.variable("i32", op("i32.add", from, corner));
    const target = code.variable("i32", op("i32.add", to, offset));
    const masks = border && code.variable("i32", load("i32", border, BORDER.masks));
    const [changed, changedLinked] = [code.wire(code.filled(0)), code.wire(code.filled(0))];
    const endRows: Expression[] = [];

    const summaries = [this.summarise(source, -1), this.summarise(source, 0)];
    for (const j of rows.vectors) {
      const at = rows.offset(j);
      summaries.push(this.summarise(source, j + 1));
      const [above, middle, below] = summaries.slice(j);
      const next = circuit.next(code, above!, middle!, below!, j % 2 === 1);
      const old = code.wire(load(vector, target, at));
      const changes = code.wire(op("v128.xor", next, old));
      if (masks) {
        const onGrid = code.wire(load(vector, masks, MASKS.onGrid + at));
        code.assign(changes, op("v128.and", changes, onGrid));
        const linked = op("v128.and", changes, load(vector, masks, MASKS.linked + at));
        code.assign(changedLinked, j === 0 ? linked : op("v128.or", changedLinked, linked));
        code.emit(store(vector, scratch, at, op("v128.and", next, onGrid)));
      }
      const written = code.wire(masks ? op("v128.xor", old, changes) : next);
      code.emit(store(vector, target, at, written));
      observer?.noteRows(at, old, written);
      code.assign(changed, j === 0 ? changes : op("v128.or", changed, changes));
      if (j === 0) endRows.push(code.variable("i32", rows.extract(0, changes)));
      if (j === rows.last)
        endRows.push(code.variable("i32", rows.extract(TILE_HEIGHT - 1, changes)));
    }
    this.wakeAround(tile, changed, endRows[0]!, endRows[1]!);
    this.recount(tile, border ? scratch : target, total);
    if (observer) code.when(op("v128.any_true", changed), () => observer.noteChangedTile(tile));
    if (border) code.when(op("v128.any_true", changedLinked), () => this.followLinks(border));
  }

  /** Summarises vector j of a tile. One before the first, or after the last, reaches the next tile. */
  private summarise(source: Expression, j: number): RowSummary {
    const { code, circuit } = this.step;
    const { rows, layout } = this;
    const vector = (column: number, row: number, index: number): Wire =>
      load(code.vector, source, (row * layout.columns + column) * TILE_BYTES + rows.offset(index));
    const rowsOf = (column: number): Wire => {
      if (j < 0) return rows.above(vector(column, 1, rows.last), vector(column, 0, rows.last));
      if (j > rows.last) return rows.below(vector(column, 1, 0), vector(column, 2, 0));
      return vector(column, 1, j);
    };
    const centre = code.wire(rowsOf(1));
    const west = op("v128.or", op("i32x4.add", centre, centre), op("i32x4.shr_u", rowsOf(0), 31));
    const east = op("v128.or", op("i32x4.shr_u", centre, 1), op("i32x4.shl", rowsOf(2), 31));
    return circuit.summarise(code, code.wire(west), centre, code.wire(east));
  }

  /** Wakes the tile if it changed, and each neighbour that touches a change. */
  private wakeAround(tile: Expression, changed: Wire, top: Expression, bottom: Expression): void {
    const { awake, columns } = this.layout;
    const { code, to } = this.step;
    const ofRow = (row: Expression): Expression[] => [
      op("i32.and", row, 1),
      op("i32.ne", row, 0),
      op("i32.shr_u", row, 31),
    ];
    const ofAll = [
      op("i32.ne", op("i32x4.bitmask", op("i32x4.shl", changed, 31)), 0),
      op("v128.any_true", changed),
      op("i32.ne", op("i32x4.bitmask", changed), 0),
    ];
    const byte = code.variable("i32", op("i32.add", to, tile));
    for (const [row, flags] of [ofRow(top), ofAll, ofRow(bottom)].entries()) {
      for (const [column, flag] of flags.entries()) {
        const at = awake + (row - 1) * columns + column - 1;
        code.emit(storeByte(byte, at, op("i32.or", loadByte(byte, at), flag)));
      }
    }
  }

  private recount(tile: Expression, cells: Operand, total: Expression): void {
    const { code, to } = this.step;
    const population = code.variable("i32", countTile(code, cells));
    const word = code.variable("i32", op("i32.add", to, op("i32.shl", tile, 2)));
    code.add(total, op("i32.sub", population, load("i32", word, this.layout.populations)));
    code.emit(store("i32", word, this.layout.populations, population));
  }

  /** Brings the ghosts of a tile's cells up to date. */
  private followLinks(border: Expression): void {
    const { code, to } = this.step;
    const link = code.variable("i32", load("i32", border, BORDER.firstLink));
    const field = (offset: number): Expression => load("i32", link, offset);
    const inState = (offset: number): Expression => op("i32.add", to, field(offset));
    code.repeat(() => {
      const ghost = code.variable("i32", inState(LINK.ghostWord));
      const isLive = op("i32.shr_u", load("i32", inState(LINK.word)), field(LINK.bit));
      const wasLive = op("i32.shr_u", load("i32", ghost), field(LINK.ghostBit));
      code.when(op("i32.and", op("i32.xor", isLive, wasLive), 1), () => {
        const bit = op("i32.shl", 1, field(LINK.ghostBit));
        code.emit(store("i32", ghost, 0, op("i32.xor", load("i32", ghost), bit)));
        for (const at of [0, 4]) {
          const tile = code.variable("i32", field(LINK.neighbours + at));
          const group = op("i32.div_u", tile, GROUP);
          code.emit(storeByte(op("i32.add", to, tile), this.layout.awake, 1));
          code.emit(storeByte(op("i32.add", to, group), this.layout.awakeGroups, 1));
        }
        const ghostTile = op("i32.div_u", field(LINK.ghostWord), TILE_BYTES);
        this.observer?.noteTouchedTile(ghostTile);
      });
      code.add(link, LINK.bytes);
      return op("i32.ne", link, load("i32", border, BORDER.endOfLinks));
    });
  }
}
