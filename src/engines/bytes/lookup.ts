/**
 * The transition of rule tables, which walks the rule's decision tree.
 *
 * If every level of the tree has at most 256 entries, an index into it fits in a byte, and 16 cells
 * walk the tree together. In a larger tree, the cells that have anything around them walk one by one.
 */
import { hasB0, type TableRule } from "../../core/rule.js";
import {
  type Expression,
  load,
  loadByte,
  op,
  type Procedure,
  store,
  storeByte,
  VECTOR_BYTES,
  ZERO,
} from "../kernels/code.js";
import type { MemoryPlan } from "../kernels/memory-plan.js";
import type { Transition } from "./kernel.js";

/** A level of the tree, with each node's number replaced by the index of its first entry. */
interface Level {
  readonly entries: Int32Array;
  /** Added to a cell's place in the frame, it gives the address of the cell that this level reads. */
  readonly address: number;
}

type Walk = (at: Expression) => Expression;

export function lookupTransition(rule: TableRule): Transition {
  const { tree, states } = rule;
  return (code, frame, plan) => {
    const levels = tree.cells.map(({ dx, dy }, i): Level => {
      const scale = i < tree.levels.length - 1 ? states : 1;
      const entries = tree.levels[i]!.map((entry) => entry * scale);
      return { entries, address: frame.address + dy * frame.stride + dx };
    });
    return levels.every(({ entries }) => entries.length <= 256)
      ? walkTogether(levels, code, plan)
      : walkOneByOne(levels, hasB0(rule), code, plan);
  };
}

/** A swizzle looks up 16 indexes in 16 entries, and gives 0 for any index outside them. */
function walkTogether(levels: readonly Level[], code: Procedure, plan: MemoryPlan): Walk {
  const tables = levels.map(({ entries }) => {
    const bytes = new Uint8Array(256);
    bytes.set(entries);
    return plan.table(new Int32Array(bytes.buffer));
  });
  const step = code.variable("v128", op("i8x16.splat", VECTOR_BYTES));
  return (at) => {
    const node = code.variable("v128", ZERO);
    for (const [i, { entries, address }] of levels.entries()) {
      const index = code.variable("v128", op("i8x16.add", node, load("v128", at, address)));
      for (let first = 0; first < entries.length; first += VECTOR_BYTES) {
        if (first > 0) code.assign(index, op("i8x16.sub", index, step));
        const found = op("i8x16.swizzle", load("v128", 0, tables[i]! + first), index);
        code.assign(node, first > 0 ? op("v128.or", node, found) : found);
      }
    }
    return node;
  };
}

function walkOneByOne(
  levels: readonly Level[],
  walksEmptySpace: boolean,
  code: Procedure,
  plan: MemoryPlan,
): Walk {
  const tables = levels.map(({ entries }) => plan.table(entries));
  const results = plan.take(VECTOR_BYTES);
  return (at) => {
    const around = levels
      .map(({ address }) => load("v128", at, address))
      .reduce((some, more) => op("v128.or", some, more));
    const lanes = code.variable(
      "i32",
      walksEmptySpace ? 0xffff : op("i8x16.bitmask", op("i8x16.ne", around, ZERO)),
    );
    code.emit(store("v128", 0, results, ZERO));
    code.while(lanes, () => {
      const lane = code.variable("i32", op("i32.ctz", lanes));
      const cell = code.variable("i32", op("i32.add", at, lane));
      const node = code.variable("i32", 0);
      for (const [i, { address }] of levels.entries()) {
        const index = op("i32.add", node, loadByte(cell, address));
        code.assign(node, load("i32", op("i32.shl", index, 2), tables[i]!));
      }
      code.emit(storeByte(lane, results, node));
      code.assign(lanes, op("i32.and", lanes, op("i32.sub", lanes, 1)));
    });
    return load("v128", 0, results);
  };
}
