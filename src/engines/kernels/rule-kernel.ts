import type { Rule3x3 } from "../../core/rule.js";
import { type Circuit, circuitFor, circuitInMemory, RULE_BYTES, ruleInMemory } from "./circuit.js";
import type { MemoryPlan } from "./memory-plan.js";

/** After so many cells, the general kernel has lost about as much time as compiling takes. */
const COMPILING_CELLS = 4e8;

/**
 * A kernel whose rule can be changed.
 *
 * Compiling takes milliseconds, which is longer than all the runs of a rule in a wide sweep. So
 * every totalistic rule but the first starts on one kernel that reads its rule from memory, at
 * about half the speed, and is compiled only once it has done enough work to pay for that.
 */
export class RuleKernel<Kernel> {
  private readonly address: number;
  private general: Kernel | undefined;
  private current: Kernel | undefined;
  private name: string | undefined;
  private cellsUntilCompiling = Infinity;

  constructor(
    plan: MemoryPlan,
    private readonly compile: (circuit: Circuit) => Kernel,
  ) {
    this.address = plan.take(RULE_BYTES);
  }

  of(rule: Rule3x3, memory: WebAssembly.Memory): Kernel {
    if (rule.name !== this.name || this.cellsUntilCompiling < 0) this.choose(rule, memory);
    return this.current!;
  }

  /** Adds to the cells that the current rule has stepped. */
  count(cells: number): void {
    this.cellsUntilCompiling -= cells;
  }

  private choose(rule: Rule3x3, memory: WebAssembly.Memory): void {
    const data = this.name && this.name !== rule.name ? ruleInMemory(rule, this.address) : null;
    this.name = rule.name;
    if (data) {
      new Int32Array(memory.buffer, this.address).set(data);
      this.general ??= this.compile(circuitInMemory(this.address));
    }
    this.current = data ? this.general : this.compile(circuitFor(rule));
    this.cellsUntilCompiling = data ? COMPILING_CELLS : Infinity;
  }
}
