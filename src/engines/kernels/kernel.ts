/**
 * A kernel is described once, and has up to three versions. They work on the same memory and give
 * the same bytes, so a faster one takes over in the middle of a run, once the rule has done enough
 * work to pay for it.
 *
 *   general   WebAssembly that reads the rule from memory, at a half to a quarter of the speed
 *   wasm      WebAssembly for this rule, which takes 5 to 100 ms to make
 *   native    C for this rule and this processor, from the cache or compiled in the background
 */
import type { Rule3x3 } from "../../core/rule.js";
import { NativeKernel } from "../native/native-kernel.js";
import { findToolchain, forcedKernels } from "../native/toolchain.js";
import { type Circuit, circuitFor } from "./circuit.js";
import { type Expression, type Lanes, Procedure } from "./code.js";
import { type GeneralCircuit, generalCircuitFor, RULE_BYTES } from "./general-circuit.js";
import { compileToWasm } from "./wasm.js";

/** Every kernel takes four numbers and gives one. */
export type Stride = (a: number, b: number, c: number, d: number) => number;
/** One version of a kernel, which can be bound to any memory of its layout. */
export type Version = (memory: WebAssembly.Memory) => Stride;
/** Emits a kernel's body from the circuits of its rules, and gives its result. */
export type Description = (code: Procedure, circuits: readonly Circuit[]) => Expression;

/** A cell in a tile counts as so many in the dense layout, since it takes that much longer. */
export const TILE_COST = 3;
/** After so many cells, the general version has lost about as much time as compiling takes. */
const WASM_CELLS = 4e8;
/** The cache is looked into at this interval, which is about a tenth of a second's work. */
const CACHE_CELLS = 4e9;
/** The C compiler is started after so many cells, which take longer to step than it takes to run. */
const NATIVE_CELLS = 4e10;

/** The kernels of one description, for any rules. */
export class Kernels {
  private readonly generals = new Map<string, Version>();
  private isFirst = true;

  /** `rulesAddress` has `RULE_BYTES` of memory for each rule of a kernel. */
  constructor(
    private readonly rulesAddress: number,
    private readonly describe: Description,
  ) {}

  /** Most experiments have one rule, so the first kernel skips its general version. */
  create(rules: readonly Rule3x3[]): Kernel {
    const general = this.isFirst ? null : this.generalVersion(rules);
    this.isFirst = false;
    return new Kernel((lanes) => this.functionOf(rules.map(circuitFor), lanes), general);
  }

  private functionOf(circuits: readonly Circuit[], lanes: Lanes): Expression {
    const code = new Procedure("stride", 4, lanes);
    return code.finish(this.describe(code, circuits));
  }

  private generalVersion(rules: readonly Rule3x3[]): Version {
    const circuits = rules.map(generalCircuitFor);
    const addressOf = (i: number): number => this.rulesAddress + i * RULE_BYTES;
    return (memory) => {
      for (const [i, rule] of rules.entries())
        circuits[i]!.write(rule, new Uint8Array(memory.buffer, addressOf(i), RULE_BYTES));
      return this.compiledGeneral(circuits, addressOf)(memory);
    };
  }

  private compiledGeneral(
    circuits: readonly GeneralCircuit[],
    addressOf: (i: number) => number,
  ): Version {
    const key = circuits.map(({ name }) => name).join();
    if (!this.generals.has(key)) {
      const placed = circuits.map((circuit, i) => circuit.at(addressOf(i)));
      this.generals.set(key, compileToWasm(this.functionOf(placed, 4)));
    }
    return this.generals.get(key)!;
  }
}

/** The kernel of one rule, which replaces its `version` as the work grows. */
export class Kernel {
  version: Version;
  isNative = false;
  private cells = 0;
  private nextReview: number;
  private native: NativeKernel | undefined;

  constructor(
    private readonly functionOf: (lanes: Lanes) => Expression,
    private readonly general: Version | null,
  ) {
    this.version = general ?? compileToWasm(functionOf(4));
    this.nextReview = general ? WASM_CELLS : CACHE_CELLS;
    if (forcedKernels() === "native") this.waitForNative();
  }

  /** Adds to the cells that the kernel has stepped, which may change its version. See `TILE_COST`. */
  count(cells: number): void {
    this.cells += cells;
    if (this.cells < this.nextReview) return;
    this.nextReview = this.cells + CACHE_CELLS;
    if (this.version === this.general) {
      this.version = compileToWasm(this.functionOf(4));
      return;
    }
    try {
      const native = this.nativeKernel();
      const version = native.load();
      if (version) this.useNative(version);
      else if (this.cells >= NATIVE_CELLS) native.compileInBackground();
    } catch {
      // Without a compiler, or with a full disk, WebAssembly goes on.
      this.nextReview = Infinity;
    }
  }

  /** Takes the native version at once, or throws an error that says why it cannot. */
  waitForNative(): void {
    this.useNative(this.nativeKernel().loadOrCompile());
  }

  private nativeKernel(): NativeKernel {
    const toolchain = findToolchain();
    this.native ??= new NativeKernel(this.functionOf(toolchain.lanes), toolchain);
    return this.native;
  }

  private useNative(version: Version): void {
    this.version = version;
    this.isNative = true;
    this.nextReview = Infinity;
  }
}

/** Keeps the latest version of a kernel bound to one memory. */
export class KernelCaller {
  private version: Version | undefined;
  private stride: Stride | undefined;

  constructor(private readonly memory: WebAssembly.Memory) {}

  of({ version }: Kernel): Stride {
    if (version !== this.version) {
      this.version = version;
      this.stride = version(this.memory);
    }
    return this.stride!;
  }

  /** A memory that has grown has a new buffer. */
  noteGrowth(): void {
    this.version = undefined;
  }
}
