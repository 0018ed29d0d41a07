import type { StretchVisitor } from "../../core/cells.js";
import type { Rule3x3 } from "../../core/rule.js";
import type { Circuit } from "../kernels/circuit.js";
import { type Expression, loadByte, op, type Procedure, store } from "../kernels/code.js";
import { RULE_BYTES } from "../kernels/general-circuit.js";
import { type Kernel, KernelCaller, Kernels } from "../kernels/kernel.js";
import type { MemoryPlan } from "../kernels/memory-plan.js";
import { LOG, WATCH } from "./dense/layout.js";

/** One generation of a stride, as its code is being built. */
export interface Step {
  readonly code: Procedure;
  readonly circuit: Circuit;
  /** The addresses of the states. */
  readonly from: Expression;
  readonly to: Expression;
  readonly generation: Expression;
  /** Emits code that makes this generation the stride's last. */
  stop(): void;
}

/** A way to step a bounded grid, before it has memory or a rule. */
export interface StepperDesign {
  /** Its memory begins with `WATCH` and `LOG`. */
  readonly plan: MemoryPlan;
  readonly addresses: readonly [number, number];
  /** The bytes of a state that hold cells. */
  readonly cells: { readonly offset: number; readonly bytes: number };
  /** Emits one generation, and gives its population. */
  step(step: Step): Expression;
}

/**
 * Two states of a bounded grid in some layout, and a kernel that steps from each to the other in
 * turn.
 */
export abstract class Stepper {
  /** A byte for each population modulo its length, set if that population ends a stride. */
  readonly watched: Uint8Array;
  /** The population of each generation of the last stride. */
  readonly populations: Int32Array;
  /** The current state and the previous one. After `tidy`, equal cells have equal words. */
  words: Int32Array;
  previousWords: Int32Array;
  protected address: number;
  protected previousAddress: number;
  protected readonly memory: WebAssembly.Memory;
  protected readonly cellCost: number = 1;
  private readonly kernels: Kernels;
  private readonly caller: KernelCaller;
  /** The kernel of the rule that was last stepped. */
  private latest: { readonly rule: string; readonly kernel: Kernel } | undefined;

  constructor(design: StepperDesign) {
    const { plan, addresses, cells } = design;
    // These bytes come last, so a wide vector that overhangs any other part stays in the memory.
    this.kernels = new Kernels(plan.take(RULE_BYTES), (code, [circuit]) =>
      stride(code, circuit!, design),
    );
    this.memory = plan.createMemory();
    this.caller = new KernelCaller(this.memory);
    const { buffer } = this.memory;
    this.watched = new Uint8Array(buffer, WATCH.address, WATCH.size);
    this.populations = new Int32Array(buffer, LOG.address, LOG.size);
    [this.address, this.previousAddress] = addresses;
    this.words = new Int32Array(buffer, this.address + cells.offset, cells.bytes / 4);
    this.previousWords = new Int32Array(
      buffer,
      this.previousAddress + cells.offset,
      cells.bytes / 4,
    );
  }

  get isNative(): boolean {
    return this.latest?.kernel.isNative ?? false;
  }

  /** Adds live cells to any words in this layout. */
  abstract add(words: Int32Array, x: number, y: number, bits: number): void;

  abstract forEachStretch(visit: StretchVisitor, words: Int32Array): void;

  /** Fills in the ghosts of a state whose cells have all been added. */
  fillGhosts(_words: Int32Array): void {}

  /** Clears every bit of the current state that is not a cell. */
  tidy(): void {}

  /** To be called when the current state has been written to. */
  noteEdit(): void {}

  /**
   * Stops after `most` generations or at a watched population, and gives how many it has made. The
   * generation matters only to random updates.
   */
  stride(rule: Rule3x3, most: number, generation: number): number {
    if (this.latest?.rule !== rule.name)
      this.latest = { rule: rule.name, kernel: this.kernels.create([rule]) };
    const { address, previousAddress, words } = this;
    const { kernel } = this.latest;
    const made = this.caller.of(kernel)(address, previousAddress, most, generation);
    kernel.count(this.cellCost * this.cellsStepped(made));
    if (made & 1) {
      this.address = previousAddress;
      this.previousAddress = address;
      this.words = this.previousWords;
      this.previousWords = words;
    }
    return made;
  }

  /** The work of the last stride, which made so many generations. */
  cellsStepped(made: number): number {
    return made * this.words.length * 32;
  }
}

function stride(code: Procedure, circuit: Circuit, design: StepperDesign): Expression {
  const [from, to, most] = [code.parameter(0), code.parameter(1), code.parameter(2)];
  const made = code.variable("i32", 0);
  const generation = op("i32.add", code.parameter(3), made);
  const stop = (): void => code.assign(most, op("i32.add", made, 1));
  code.repeat(() => {
    const step = { code, circuit, from, to, generation, stop };
    const population = code.variable("i32", design.step(step));
    code.emit(store("i32", op("i32.shl", made, 2), LOG.address, population));
    code.add(made, 1);
    const left = code.variable("i32", from);
    code.assign(from, to);
    code.assign(to, left);
    const watched = loadByte(op("i32.and", population, WATCH.size - 1), WATCH.address);
    return op("i32.and", op("i32.ne", made, most), op("i32.eqz", watched));
  });
  return made;
}
