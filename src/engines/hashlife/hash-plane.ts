import type { Rule3x3 } from "../../core/rule.js";
import { reportProgress } from "../../core/support/progress.js";
import { treeUnder } from "../../core/tree/convert.js";
import { EMPTY, GOLLY_CENTRE, type Tree } from "../../core/tree/tree.js";
import { INTERRUPTED, Stepper } from "./stepper.js";

/** A plane that HashLife steps. The futures that it has worked out are kept across a `load`. */
export class HashPlane {
  generation = 0;
  private readonly stepper: Stepper;
  private root = EMPTY;
  private centre = GOLLY_CENTRE;
  private knownTree: Tree | null = null;

  constructor(rule: Rule3x3, cap: number) {
    this.stepper = new Stepper(rule, cap);
  }

  /** How many futures have been worked out, as a measure of work. */
  get futures(): number {
    return this.stepper.futures;
  }

  load(tree: Tree, generation: number): void {
    this.root = this.stepper.plant(tree);
    this.centre = tree.centre;
    this.generation = generation;
    this.knownTree = null;
  }

  tree(): Tree {
    this.knownTree ??= treeUnder(this.stepper.table, this.root, this.centre);
    return this.knownTree;
  }

  /**
   * The longest step of at most so many generations. It is a power of two that divides the
   * generation, so that squares are met again in the phases whose futures are known.
   */
  longestStep(most: number): number {
    let step = 1;
    while (2 * step <= most && this.generation % (2 * step) === 0) step *= 2;
    return step;
  }

  /**
   * Takes a step of a power of two, unless that needs many more futures than are allowed, or nodes
   * than the cap.
   */
  step(generations: number, allowed: number): boolean {
    const limit = this.futures + allowed;
    const goesOn = (): boolean => {
      reportProgress("stepping", this.generation);
      return this.futures <= limit;
    };
    const exponent = Math.round(Math.log2(generations));
    const root = this.stepper.step(this.root, exponent, goesOn, this.generation % 2 === 1);
    if (root === INTERRUPTED) return false;
    this.root = root;
    this.generation += generations;
    this.knownTree = null;
    return true;
  }
}
