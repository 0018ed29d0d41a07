import type { Setting } from "../../core/setting.js";
import type { Engine } from "../../engines/engine.js";
import { assemble, load, op, Procedure, reserve, store } from "../../engines/kernels/wasm.js";
import { createImprint } from "./imprint.js";

/** Keeps one state, to compare the next of the same setting with. */
export interface Comparer {
  take(engine: Engine): void;
  /** Takes the engine's state, and gives how many cells are live in only it or the one before. */
  replace(engine: Engine): number;
}

export function comparerFor(engine: Engine, setting: Setting): Comparer {
  return engine.liveBits ? new BitComparer(engine.liveBits().length) : createImprint(setting);
}

/** Counts the cells whose states differ in two engines of one setting. */
export type DifferenceCounter = (a: Engine, b: Engine) => number;

export function differenceCounter(engine: Engine, setting: Setting): DifferenceCounter {
  if (engine.liveBits && setting.rule.states === 2) {
    const comparer = comparerFor(engine, setting);
    return (a, b) => {
      comparer.take(a);
      return comparer.replace(b);
    };
  }
  const imprint = createImprint(setting);
  return (a, b) => {
    imprint.take(a);
    return imprint.countDifferences(b);
  };
}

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

class BitComparer implements Comparer {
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

  replace(engine: Engine): number {
    this.words.set(engine.liveBits!(), this.bytes / 4);
    return this.counter.count(this.bytes);
  }
}
