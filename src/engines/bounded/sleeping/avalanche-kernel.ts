/**
 * The kernel of avalanche-grid.ts. It is the step of kernel.ts, which here also counts the cells
 * that change, keeps a digest of each state, and lists the tiles that change.
 */

import type { Rule3x3 } from "../../../core/rule.js";
import { circuitFor, type Wire } from "../../kernels/circuit.js";
import {
  type Expression,
  load,
  loadByte,
  op,
  Procedure,
  store,
  storeByte,
  ZERO,
} from "../../kernels/code.js";
import { MemoryPlan } from "../../kernels/memory-plan.js";
import { instantiate } from "../../kernels/wasm.js";
import { Borders } from "./borders.js";
import { countTile, type TileObserver, TileWriter } from "./kernel.js";
import { type SleepingLayout, TILE_BYTES, TILE_HEIGHT } from "./layout.js";

/** Word addresses. The first three are of the last step. */
export const TOTALS = {
  tilesStepped: 0,
  changes: 1,
  digestGain: 2,
  touchedTiles: 3,
  end: 4,
} as const;

export class AvalancheKernel {
  readonly borders: Borders;
  readonly buffer: ArrayBuffer;
  /** The address of each state. */
  readonly states: readonly number[];
  /** The address of a list of the tiles that have changed, and of a byte for each that is on it. */
  readonly touchedList: number;
  readonly touchedMarks: number;
  /**
   * A digest is the sum, over all 16-bit halves of all rows, of the half times the weight of its
   * place in the tile times the weight of the tile.
   */
  readonly placeWeights: Int16Array;
  readonly tileWeights: Int32Array;
  /** Takes the addresses of two states. */
  readonly step: (from: number, to: number) => void;

  constructor(rule: Rule3x3, layout: SleepingLayout, states: number) {
    const plan = new MemoryPlan(4 * TOTALS.end);
    this.states = Array.from({ length: states }, () => plan.take(layout.stateBytes));
    this.touchedList = plan.take(4 * layout.tiles);
    this.touchedMarks = plan.take(layout.tiles);
    this.borders = new Borders(layout, plan);
    const weights = randomOddWeights(TILE_HEIGHT + layout.tiles);
    this.placeWeights = new Int16Array(weights.buffer, 0, 2 * TILE_HEIGHT);
    this.tileWeights = weights.subarray(TILE_HEIGHT);

    const code = new Procedure("step", 2);
    const step = {
      code,
      circuit: circuitFor(rule),
      from: code.parameter(0),
      to: code.parameter(1),
    };
    const counter = new ChangeCounter(code, this, plan.table(weights), plan.take(TILE_BYTES));
    const writer = new TileWriter(step, layout, this.borders, plan.take(TILE_BYTES), counter);
    code.emit(store("i32", 0, 4 * TOTALS.tilesStepped, 0));
    writer.stepAwake(4 * TOTALS.tilesStepped);
    counter.storeTotals();
    const memory = plan.createMemory();
    this.buffer = memory.buffer;
    this.step = instantiate(memory, code.finish());
  }
}

/** Both halves of each word are odd. */
function randomOddWeights(count: number): Int32Array {
  let random = 1;
  return new Int32Array(count).map(() => {
    random ^= random << 13;
    random ^= random >>> 17;
    random ^= random << 5;
    return random | 0x10001;
  });
}

class ChangeCounter implements TileObserver {
  private readonly changes: Expression;
  private readonly digestGain: Wire;
  private readonly tileGain: Wire;

  /** `weights` and `scratch` are addresses. */
  constructor(
    private readonly code: Procedure,
    private readonly kernel: AvalancheKernel,
    private readonly weights: number,
    private readonly scratch: number,
  ) {
    this.changes = code.variable("i32", 0);
    this.digestGain = code.variable("v128", ZERO);
    this.tileGain = code.variable("v128", ZERO);
  }

  noteRows(at: number, old: Wire, next: Wire): void {
    const { code, tileGain } = this;
    code.emit(store("v128", this.scratch, at, op("v128.xor", old, next)));
    const weights = code.variable("v128", load("v128", this.weights, at));
    const weigh = (rows: Wire): Wire => op("i32x4.dot_i16x8_s", rows, weights);
    const gain = op("i32x4.sub", weigh(next), weigh(old));
    code.assign(tileGain, at === 0 ? gain : op("i32x4.add", tileGain, gain));
  }

  noteChangedTile(tile: Expression): void {
    const { code, digestGain } = this;
    code.add(this.changes, countTile(code, this.scratch));
    const weight = load("i32", op("i32.shl", tile, 2), this.weights + TILE_BYTES);
    const gain = op("i32x4.mul", this.tileGain, op("i32x4.splat", weight));
    code.assign(digestGain, op("i32x4.add", digestGain, gain));
    this.noteTouchedTile(tile);
  }

  noteTouchedTile(tile: Expression): void {
    const { code } = this;
    const { touchedList, touchedMarks } = this.kernel;
    code.when(op("i32.eqz", loadByte(tile, touchedMarks)), () => {
      const count = code.variable("i32", load("i32", 0, 4 * TOTALS.touchedTiles));
      code.emit(
        storeByte(tile, touchedMarks, 1),
        store("i32", op("i32.shl", count, 2), touchedList, tile),
        store("i32", 0, 4 * TOTALS.touchedTiles, op("i32.add", count, 1)),
      );
    });
  }

  storeTotals(): void {
    const gain = ["0", "1", "2", "3"]
      .map((lane): Expression => ["i32x4.extract_lane", lane, this.digestGain])
      .reduce((sum, lane) => op("i32.add", sum, lane));
    this.code.emit(
      store("i32", 0, 4 * TOTALS.changes, this.changes),
      store("i32", 0, 4 * TOTALS.digestGain, gain),
    );
  }
}
