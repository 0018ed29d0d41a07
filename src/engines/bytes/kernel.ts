/**
 * The WebAssembly of the byte engine, which runs rules of any reach and up to 256 states.
 *
 * To step an area of a tile, the engine copies it, with all cells within the rule's reach of it, into
 * one working rectangle: the frame. A `Transition` then gives the next states, 16 cells at a time.
 * It is the only part of the engine that depends on the kind of rule.
 */
import type { Rule } from "../../core/rule.js";
import {
  type Expression,
  load,
  loadByte,
  type Operand,
  op,
  Procedure,
  store,
  storeByte,
  VECTOR_BYTES,
  ZERO,
} from "../kernels/code.js";
import { MemoryPlan } from "../kernels/memory-plan.js";
import { assemble, reserve } from "../kernels/wasm.js";

/** So many more cells can be read on each side of the frame. They hold valid but arbitrary states. */
const FRAME_SLACK = 16;

/** The area that is being stepped. Its top left cell has even coordinates on the grid. */
export interface Frame {
  /** The cell (x, y) of the area is the byte at `address + y * stride + x`. Both may be negative. */
  readonly address: number;
  readonly stride: number;
  /** The frame's bytes in all, and how many of them come before `address`. */
  readonly bytes: number;
  readonly bytesBefore: number;
  readonly width: Expression;
  readonly height: Expression;
  /** It is 1 in a step from an odd generation, and otherwise 0. */
  readonly isOdd: Expression;
}

/**
 * A way to find next states. It may take tables and working space from the plan, and emit code that
 * runs once for the area. The function that it returns emits code for the 16 cells in a row that
 * begin `at` bytes after `frame.address`, and gives their next states as a vector.
 */
export type Transition = (
  code: Procedure,
  frame: Frame,
  plan: MemoryPlan,
) => (at: Expression) => Expression;

/** The words in which `step` reports the gain in population, and the bounds of what it changed. */
export const REPORT = { gain: 0, left: 1, top: 2, right: 3, bottom: 4 } as const;

/** From one row to the next, and from one cell to the next, `from` moves by `down` and `across`. */
type Copy = (
  to: number,
  width: number,
  height: number,
  from: number,
  down: number,
  across: number,
) => void;

export interface ByteKernel {
  readonly memory: WebAssembly.Memory;
  /** Copies cells into the frame. It may also overwrite 15 cells to the right of each row. */
  readonly copy: Copy;
  /** Writes the next states of the frame's area into a tile, and fills in the `REPORT`. */
  readonly step: (to: number, width: number, height: number, isOdd: number) => void;
  /** Gives a bit for each of 32 cells in a row, set if it has this state. */
  readonly match: (address: number, state: number) => number;
}

/** The compiled code and the memory layout for one rule, which any number of engines share. */
export class ByteProgram {
  /** The side of a tile. It is at least the reach, and large enough to repay copying the frame. */
  readonly side: number;
  readonly frame: Omit<Frame, "width" | "height" | "isOdd">;
  /** The address of a frame's row of dead cells. */
  readonly blankRow: number;
  readonly firstTile: number;
  private readonly plan = new MemoryPlan(4 * Object.keys(REPORT).length);
  private readonly module: WebAssembly.Module;

  constructor(
    readonly rule: Rule,
    transition: Transition,
  ) {
    const { plan } = this;
    this.side = rule.reach === 1 ? 32 : Math.max(64, 2 ** Math.ceil(Math.log2(2 * rule.reach)));
    const rim = Math.ceil(rule.reach / VECTOR_BYTES) * VECTOR_BYTES + 2 * FRAME_SLACK;
    const stride = this.side + 2 * rim;
    const [bytes, bytesBefore] = [stride * stride, rim * stride + rim];
    this.frame = { address: plan.take(bytes) + bytesBefore, stride, bytes, bytesBefore };
    this.blankRow = plan.take(stride);
    this.module = assemble(copyFunction(stride), this.stepFunction(transition), matchFunction());
    this.firstTile = plan.take(0);
  }

  createKernel(): ByteKernel {
    const kernel = new WebAssembly.Instance(this.module).exports as unknown as ByteKernel;
    reserve(kernel.memory, this.firstTile);
    this.plan.writeTables(kernel.memory);
    return kernel;
  }

  private stepFunction(transition: Transition): Expression {
    const { side, plan } = this;
    const code = new Procedure("step", 4);
    const [to, width, height] = [code.parameter(0), code.parameter(1), code.parameter(2)];
    const frame = { ...this.frame, width, height, isOdd: code.parameter(3) };
    const nextStates = transition(code, frame, plan);

    // The area may end in the middle of a vector, whose other cells are left as they are.
    const ones = plan.table(new Int32Array((side + VECTOR_BYTES) / 4).fill(-1, 0, side / 4));
    const mask = code.variable("i32", op("i32.sub", ones + side, width));
    const gain = code.variable("i32", 0);
    const [left, top] = [code.variable("i32", side), code.variable("i32", side)];
    const [right, bottom] = [code.variable("i32", 0), code.variable("i32", 0)];
    const keep = (bound: Expression, test: string, value: Expression): void => {
      const next = code.variable("i32", value);
      code.assign(bound, op("select", next, bound, op(test, next, bound)));
    };
    const dead = (cells: Expression): Expression =>
      op("i32.popcnt", op("i8x16.bitmask", op("i8x16.eq", cells, ZERO)));
    forEachVector(code, frame, VECTOR_BYTES, (at, x, y) => {
      const computed = code.variable("v128", nextStates(at));
      const target = code.variable(
        "i32",
        op("i32.add", op("i32.add", to, x), op("i32.mul", y, side)),
      );
      const old = code.variable("v128", load("v128", target));
      const inside = load("v128", op("i32.add", mask, x));
      const next = code.variable("v128", op("v128.bitselect", computed, old, inside));
      const same = op("i8x16.bitmask", op("i8x16.eq", next, old));
      const changed = code.variable("i32", op("i32.xor", same, 0xffff));
      code.when(changed, () => {
        code.emit(store("v128", target, 0, next));
        code.add(gain, op("i32.sub", dead(old), dead(next)));
        keep(left, "i32.lt_s", op("i32.add", x, op("i32.ctz", changed)));
        keep(right, "i32.gt_s", op("i32.sub", op("i32.add", x, 32), op("i32.clz", changed)));
        keep(top, "i32.lt_s", y);
        code.assign(bottom, op("i32.add", y, 1));
      });
    });
    const report = { gain, left, top, right, bottom };
    for (const [name, word] of Object.entries(REPORT))
      code.emit(store("i32", 0, 4 * word, report[name as keyof typeof REPORT]));
    return code.finish();
  }
}

/** Emits a loop over an area, row by row and `cells` at a time. `at` is `y * stride + x`. */
export function forEachVector(
  code: Procedure,
  { width, height, stride }: { width: Operand; height: Operand; stride: number },
  cells: number,
  build: (at: Expression, x: Expression, y: Expression) => void,
): void {
  const [columns, rows] = [code.variable("i32", width), code.variable("i32", height)];
  const y = code.variable("i32", 0);
  code.repeat(() => {
    const x = code.variable("i32", 0);
    const at = code.variable("i32", op("i32.mul", y, stride));
    code.repeat(() => {
      build(at, x, y);
      code.add(x, cells);
      code.add(at, cells);
      return op("i32.lt_s", x, columns);
    });
    code.add(y, 1);
    return op("i32.lt_s", y, rows);
  });
}

function copyFunction(stride: number): Expression {
  const code = new Procedure("copy", 6);
  const [to, from] = [code.parameter(0), code.parameter(3)];
  const [down, across] = [code.parameter(4), code.parameter(5)];
  const area = { width: code.parameter(1), height: code.parameter(2), stride };
  const source = (along: Expression, y: Expression): Expression =>
    op("i32.add", op("i32.add", from, op("i32.mul", y, down)), along);
  code.either(
    op("i32.eq", across, 1),
    () =>
      forEachVector(code, area, VECTOR_BYTES, (at, x, y) =>
        code.emit(store("v128", op("i32.add", to, at), 0, load("v128", source(x, y)))),
      ),
    // Beyond a twisted seam, rows run backwards or along a column.
    () =>
      forEachVector(code, area, 1, (at, x, y) => {
        const cell = loadByte(source(op("i32.mul", x, across), y));
        code.emit(storeByte(op("i32.add", to, at), 0, cell));
      }),
  );
  return code.finish();
}

function matchFunction(): Expression {
  const code = new Procedure("match", 2);
  const state = op("i8x16.splat", code.parameter(1));
  const half = (offset: number): Expression =>
    op("i8x16.bitmask", op("i8x16.eq", load("v128", code.parameter(0), offset), state));
  return code.finish(op("i32.or", half(0), op("i32.shl", half(VECTOR_BYTES), 16)));
}
