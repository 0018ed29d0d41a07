/**
 * Steps a periodic pattern through its period, to find its islands and the constraints between
 * them. Live cells that touch, within a generation or from one to the next, belong to one island.
 * An island is never split.
 */
import { lowestBit } from "../../../core/cells.js";
import { CENTRE } from "../../../core/rule.js";
import type { Motion } from "../../../core/verdict.js";
import { forEachCluster } from "../../cells/clusters.js";
import { DisjointSets } from "../../cells/disjoint-sets.js";
import { grown, IntList } from "../../cells/int-list.js";
import type { Placed } from "../../cells/shape.js";
import { findPeriod } from "../../cycles/find-period.js";
import { reportCensusProgress } from "../progress.js";
import {
  BLOCK_CELLS,
  type CellStepper,
  type CellsInSetting,
  NEIGHBOURHOOD,
  ON_EDGE,
} from "./cell-stepper.js";
import { Constraint, Constraints } from "./constraints.js";
import { loadStepper } from "./load-stepper.js";
import { Parts } from "./parts.js";

/** Cells that repeat, with their rule and grid. */
export interface PeriodicCells extends CellsInSetting {
  readonly motion: Motion;
  /** The cells that ever change, if that is known. */
  readonly rotor: Placed | null;
}

/** The directions of the neighbours that come before a cell in reading order. */
const EARLIER = 0b111_100_000;

const constraint = new Constraint();
/** Pairs of a cell that is about to be born and the island that gives birth to it. */
const births = new IntList();
/**
 * All small patterns share these labels. After the first phase, a label is always written before it
 * is read.
 */
const sharedLabels = new Int32Array(2048);

/** Finds the islands and their constraints. Gives null if the pattern is a single island. */
export function islandsOf(
  pattern: PeriodicCells,
): { parts: Parts; constraints: Constraints } | null {
  const stepper = loadStepper(pattern);
  const found = new IslandFinder(pattern, stepper).trace();
  stepper.clear();
  return found;
}

class IslandFinder {
  private readonly islands = DisjointSets.ofSingles(0);
  /**
   * Each island's weight: its population summed over the period. It is right only once summed over
   * all the islands that are joined.
   */
  private readonly weights: number[] = [];
  private readonly constraints = new Constraints();
  /**
   * The island of each live cell, plus one. The cells of a 2x2 square all touch, and so share a
   * label; on a hexagonal lattice only the two in a row do.
   */
  private labels: Int32Array;
  private readonly rowShift: number;

  constructor(
    private readonly pattern: PeriodicCells,
    private readonly stepper: CellStepper,
  ) {
    this.rowShift = pattern.lattice.hexagonal ? 0 : 1;
    const slots = stepper.size >> (1 + this.rowShift);
    this.labels =
      slots <= sharedLabels.length ? sharedLabels.fill(0, 0, slots) : new Int32Array(slots);
  }

  trace(): { parts: Parts; constraints: Constraints } | null {
    const { islands, stepper } = this;
    const { cells, motion, rotor } = this.pattern;
    const { size } = stepper;
    for (let cell = BLOCK_CELLS; cell < size; cell++) {
      if (stepper.words[cell]! & CENTRE) this.label(cell);
      reportCensusProgress(cell);
    }
    // Most objects are one island from the start, and need no stepping at all.
    if (islands.count <= 1) return null;
    for (let cell = BLOCK_CELLS; cell < size; cell++) {
      if (stepper.words[cell]! & NEIGHBOURHOOD) this.examine(cell);
      reportCensusProgress(cell);
    }
    births.clear();

    const parts = new Parts(islands, this.weights);
    const { shape, left, top } = cells;
    shape.forEachCell((x, y, state) => parts.addCell(this.islandAt(x, y), x, y, state), left, top);
    if (rotor) forEachCluster(rotor, this.pattern, (patch) => this.followPatch(patch));
    else {
      stepper.wakeAll();
      this.follow(motion.period);
    }
    if (islands.count <= 1) return null;
    if (stepper.generation > 0)
      parts.forEachCell((island, x, y) => {
        islands.join(island, this.islandAt(x + motion.dx, y + motion.dy));
      });
    return { parts, constraints: this.constraints };
  }

  /**
   * Steps one patch of the rotor through its own period. Patches that are too far apart to interact
   * are independent, and the period of a large ash is the least common multiple of many short ones.
   */
  private followPatch({ shape, left, top }: Placed): void {
    const { islands, stepper } = this;
    if (islands.count <= 1) return;
    shape.forEachCell((x, y) => stepper.wake(stepper.addressOf(x, y)), left, top);
    const period = findPeriod(Infinity, {
      step: () => stepper.step(),
      isBack: () => stepper.differences === 0,
    });
    this.follow(period!);
    stepper.sleep();
  }

  private follow(period: number): void {
    const { islands, weights, stepper } = this;
    const { awake, changed } = stepper;
    const rounds = this.pattern.motion.period / period;
    for (let phase = 1; phase <= period && islands.count > 1; phase++) {
      births.length = 0;
      for (let i = 0; i < awake.length; i++) this.examine(awake.items[i]!);
      stepper.step();
      // An island has as many births as deaths in a period, so only their times change its weight.
      for (let i = 0; i < changed.length; i++) {
        const cell = changed.items[i]!;
        if (!(stepper.words[cell]! & CENTRE)) weights[this.islandOf(cell)]! += phase * rounds;
      }
      if (stepper.size >> (1 + this.rowShift) > this.labels.length)
        this.labels = grown(this.labels, stepper.words.length >> (1 + this.rowShift));
      const { items, length } = births;
      for (let i = 0; i < length; i += 2) this.labels[this.slotOf(items[i]!)] = items[i + 1]! + 1;
      for (let i = 0; i < length; i += 2) {
        weights[items[i + 1]!]! -= phase * rounds;
        this.joinAround(items[i]!, items[i + 1]!, EARLIER | CENTRE);
      }
    }
  }

  private label(cell: number): void {
    const { stepper } = this;
    const slot = this.slotOf(cell);
    let directions = stepper.words[cell]! & this.pattern.lattice.mask;
    for (; directions !== 0 && this.labels[slot] === 0; directions &= directions - 1)
      this.labels[slot] = this.islandOf(stepper.neighbour(cell, lowestBit(directions))) + 1;
    if (this.labels[slot] === 0) this.labels[slot] = this.islands.add() + 1;
    const island = this.labels[slot]! - 1;
    this.weights[island] = (this.weights[island] ?? 0) + this.pattern.motion.period;
    this.joinAround(cell, island, directions);
  }

  /**
   * Joins the island with those of the live neighbours in these directions. On an edge it takes all
   * directions.
   */
  private joinAround(cell: number, island: number, directions: number): void {
    const { stepper } = this;
    const word = stepper.words[cell]!;
    let rest = word & this.pattern.lattice.mask & (word & ON_EDGE ? -1 : directions);
    for (; rest !== 0; rest &= rest - 1) {
      const other = this.islandOf(stepper.neighbour(cell, lowestBit(rest)));
      if (other !== island && other >= 0) this.islands.join(island, other);
    }
  }

  /** Records the birth that the cell is about to have, or the constraint that it gives. */
  private examine(cell: number): void {
    const { stepper } = this;
    const { lattice, rule } = this.pattern;
    const word = stepper.words[cell]!;
    const neighbourhood = word & lattice.mask;
    if (neighbourhood & CENTRE) {
      // On a hexagonal lattice, being neighbours across a twisted seam is not always mutual.
      if (word & ON_EDGE) this.joinAround(cell, this.islandOf(cell), neighbourhood);
      return;
    }
    const { islands } = this;
    const { arcs } = lattice;
    const firing = stepper.firingAround(cell, neighbourhood);
    if (rule.table[firing]) {
      // The first arc is one island already.
      const island = islands.root(this.islandOf(stepper.neighbour(cell, lowestBit(neighbourhood))));
      this.joinAround(cell, island, neighbourhood & ~arcs[4 * neighbourhood]!);
      births.push(cell);
      births.push(island);
      return;
    }
    if (arcs[4 * neighbourhood + 1] === 0 && !(word & ON_EDGE)) return;
    constraint.size = 0;
    for (let i = 4 * neighbourhood; i < 4 * neighbourhood + 4 && arcs[i] !== 0; i++) {
      const island = this.islandOf(stepper.neighbour(cell, lowestBit(arcs[i]!)));
      if (word & ON_EDGE) this.joinArc(cell, island, arcs[i]!);
      constraint.include(islands.root(island), arcs[i]! & firing);
    }
    if (constraint.size < 2) return;
    constraint.computeBirths(rule.table);
    if (constraint.size > 2) this.constraints.add(constraint);
    else constraint.enforce(islands);
  }

  /**
   * Joins the islands of an arc's cells. They touch as seen from this cell, even if a seam lies
   * between them.
   */
  private joinArc(cell: number, island: number, arc: number): void {
    for (let rest = arc; rest !== 0; rest &= rest - 1)
      this.islands.join(island, this.islandOf(this.stepper.neighbour(cell, lowestBit(rest))));
  }

  private islandAt(x: number, y: number): number {
    return this.islandOf(this.stepper.addressOf(x, y));
  }

  private islandOf(cell: number): number {
    return this.labels[this.slotOf(cell)]! - 1;
  }

  private slotOf(cell: number): number {
    return ((cell >> (4 + this.rowShift)) << 3) | ((cell >> 1) & 7);
  }
}
