import type { Rule3x3 } from "../../core/rule.js";
import { TableFullError } from "../../core/tree/node-table.js";
import type { Tree } from "../../core/tree/tree.js";
import type { Probe } from "../engine.js";
import { HashPlane } from "./hash-plane.js";

/** A table of this many nodes takes 90 MB. */
const NODES = 2 ** 21;

/**
 * Finds how far HashLife takes a pattern on a budget. Each step is the largest power of two that
 * divides the generation, so after the first few each one doubles it. The probe stops at the first
 * step that has to compute the futures of more than `work` squares.
 *
 * The answer depends only on the arguments, because the table starts empty and has the same size on
 * every machine.
 */
export class HashLifeProbe implements Probe {
  /** Null once a step has failed. */
  private plane: HashPlane | null;

  constructor(
    rule: Rule3x3,
    tree: Tree,
    private reached: number,
    private readonly work: number,
  ) {
    this.plane = new HashPlane(rule, NODES);
    try {
      this.plane.load(tree, reached);
    } catch (error) {
      if (!(error instanceof TableFullError)) throw error;
      this.plane = null;
    }
  }

  reaches(generation: number): boolean {
    while (this.plane && this.reached < generation) {
      const step = this.plane.longestStep(this.reached);
      if (this.plane.step(step, this.work)) this.reached += step;
      else this.plane = null;
    }
    return generation <= this.reached;
  }
}
