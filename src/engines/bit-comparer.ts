import type { Engine } from "./engine.js";
import { type Expression, i64, load, op, Procedure, store } from "./kernels/code.js";
import { createMemory, instantiate } from "./kernels/wasm.js";

/** Bytes per round of the counter's loop. */
const ROUND = 64;

/**
 * Counts the bits in which the memory from 0 and from `bytes` differ, and makes the first the same
 * as the second. JavaScript has no instruction to count bits, and would take longer than a step
 * takes.
 */
function countFunction(): Expression {
  const code = new Procedure("count", 1);
  const bytes = code.parameter(0);
  const kept = code.variable("i32", 0);
  const total = code.variable("i64", i64(0));
  code.repeat(() => {
    const other = code.variable("i32", op("i32.add", kept, bytes));
    for (let offset = 0; offset < ROUND; offset += 8) {
      const bits = code.variable("i64", load("i64", other, offset));
      const differences = op("i64.popcnt", op("i64.xor", bits, load("i64", kept, offset)));
      code.assign(total, op("i64.add", total, differences));
      code.emit(store("i64", kept, offset, bits));
    }
    code.add(kept, ROUND);
    return op("i32.ne", kept, bytes);
  });
  return code.finish(op("i32.wrap_i64", total));
}

/** Keeps the `liveBits` of one state, to count the cells in which a later one differs. */
export class BitComparer {
  private readonly count: (bytes: number) => number;
  private readonly words: Int32Array;
  private readonly bytes: number;

  constructor(length: number) {
    this.bytes = Math.ceil((4 * length) / ROUND) * ROUND;
    const memory = createMemory(2 * this.bytes);
    this.count = instantiate(memory, countFunction());
    this.words = new Int32Array(memory.buffer);
  }

  take(engine: Engine): void {
    this.words.set(engine.liveBits!());
  }

  /** Takes the engine's state, and gives how many cells are live in only it or the one before. */
  replace(engine: Engine): number {
    this.words.set(engine.liveBits!(), this.bytes / 4);
    return this.count(this.bytes);
  }
}
