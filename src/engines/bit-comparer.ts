import type { Engine } from "./engine.js";
import { assemble, load, op, Procedure, reserve, store } from "./kernels/wasm.js";

interface Counter {
  readonly memory: WebAssembly.Memory;
  /** Counts the bits in which memory from 0 and from `bytes` differ, and makes the first the same. */
  count(bytes: number): number;
}

/** Bytes per round of the counter's loop. */
const ROUND = 64;
let counterModule: WebAssembly.Module | undefined;

/** JavaScript has no instruction to count bits, and would take longer over it than a step takes. */
function assembleCounter(): WebAssembly.Module {
  const code = new Procedure("count", 1);
  const bytes = code.parameter(0);
  const kept = code.variable("i32", 0);
  const total = code.variable("i64", ["i64.const", "0"]);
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
  return assemble(code.finish(op("i32.wrap_i64", total)));
}

/** Keeps the `liveBits` of one state, to count the cells in which a later one differs. */
export class BitComparer {
  private readonly counter: Counter;
  private readonly words: Int32Array;
  private readonly bytes: number;

  constructor(length: number) {
    counterModule ??= assembleCounter();
    this.counter = new WebAssembly.Instance(counterModule).exports as unknown as Counter;
    this.bytes = Math.ceil((4 * length) / ROUND) * ROUND;
    reserve(this.counter.memory, 2 * this.bytes);
    this.words = new Int32Array(this.counter.memory.buffer);
  }

  take(engine: Engine): void {
    this.words.set(engine.liveBits!());
  }

  /** Takes the engine's state, and gives how many cells are live in only it or the one before. */
  replace(engine: Engine): number {
    this.words.set(engine.liveBits!(), this.bytes / 4);
    return this.counter.count(this.bytes);
  }
}
