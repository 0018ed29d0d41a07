/**
 * Follows a periodic pattern through its period, to find its islands and their demands. Live cells
 * that touch, within a generation or from one to the next, are of one island, which is never split.
 */
import { lowestBit } from "../../core/cells.js";
import { CENTRE } from "../../core/rule.js";
import { reportCensusProgress } from "../census/progress.js";
import { forEachCluster } from "../clusters.js";
import { DisjointSets } from "../disjoint-sets.js";
import { findPeriod } from "../find-period.js";
import { grown, IntList } from "../int-list.js";
import type { Placed } from "../shape.js";
import { Crowd, Demands } from "./demands.js";
import { BLOCK_CELLS, type Field, ON_EDGE, type Situated, VIEW } from "./field.js";
import { loadedField } from "./loaded-field.js";
import { Parts } from "./parts.js";

/** After `period` generations the cells are back, moved by (dx, dy). */
export interface Orbit {
  readonly period: number;
  readonly dx: number;
  readonly dy: number;
}

/** Cells that repeat, and where they do. */
export interface Periodic extends Situated {
  readonly orbit: Orbit;
  /** The cells that ever change, if that is known. */
  readonly rotor: Placed | null;
}

/** The ways to the neighbours that come before a cell in reading order. */
const EARLIER = 0b111_100_000;

const crowd = new Crowd();
/** Each cell that is about to be born, and the island that bears it. */
const births = new IntList();
/** Serves every small pattern. Past the first phase, a label is written before it is read. */
const fewLabels = new Int32Array(2048);

/** Null if the pattern is one island. */
export function islandsOf(pattern: Periodic): { parts: Parts; demands: Demands } | null {
  const field = loadedField(pattern);
  const found = new Tracer(pattern, field).trace();
  field.clear();
  return found;
}

class Tracer {
  private readonly islands = DisjointSets.ofSingles(0);
  /** For each island, its population summed over the period, once all its joins are counted in. */
  private readonly weights: number[] = [];
  private readonly demands = new Demands();
  /**
   * The island of each live cell, plus one. The cells of a 2x2 square all touch, and so share a
   * label; on a hexagonal lattice only the two in a row do.
   */
  private labels: Int32Array;
  private readonly rowShift: number;

  constructor(
    private readonly pattern: Periodic,
    private readonly field: Field,
  ) {
    this.rowShift = pattern.lattice.hexagonal ? 0 : 1;
    const slots = field.size >> (1 + this.rowShift);
    this.labels = slots <= fewLabels.length ? fewLabels.fill(0, 0, slots) : new Int32Array(slots);
  }

  trace(): { parts: Parts; demands: Demands } | null {
    const { islands, field } = this;
    const { cells, orbit, rotor } = this.pattern;
    const { size } = field;
    for (let cell = BLOCK_CELLS; cell < size; cell++) {
      if (field.words[cell]! & CENTRE) this.label(cell);
      reportCensusProgress(cell);
    }
    // Most objects are one island from the start, and need no stepping at all.
    if (islands.count <= 1) return null;
    for (let cell = BLOCK_CELLS; cell < size; cell++) {
      if (field.words[cell]! & VIEW) this.look(cell);
      reportCensusProgress(cell);
    }
    births.clear();

    const parts = new Parts(islands, this.weights);
    const { shape, left, top } = cells;
    shape.forEachCell((x, y, state) => parts.addCell(this.islandAt(x, y), x, y, state), left, top);
    if (rotor) forEachCluster(rotor, this.pattern, (patch) => this.followPatch(patch));
    else {
      field.wakeAll();
      this.follow(orbit.period);
    }
    if (islands.count <= 1) return null;
    if (field.generation > 0)
      parts.forEachCell((island, x, y) => {
        islands.join(island, this.islandAt(x + orbit.dx, y + orbit.dy));
      });
    return { parts, demands: this.demands };
  }

  /**
   * Patches of the rotor that are out of each other's reach keep their own time, so each is followed
   * through its own period. That of a large ash is the least common multiple of many short ones.
   */
  private followPatch({ shape, left, top }: Placed): void {
    const { islands, field } = this;
    if (islands.count <= 1) return;
    shape.forEachCell((x, y) => field.wake(field.addressOf(x, y)), left, top);
    const period = findPeriod(Infinity, {
      step: () => field.step(),
      isBack: () => field.differences === 0,
    });
    this.follow(period!);
    field.sleep();
  }

  private follow(period: number): void {
    const { islands, weights, field } = this;
    const { awake, changed } = field;
    const rounds = this.pattern.orbit.period / period;
    for (let phase = 1; phase <= period && islands.count > 1; phase++) {
      births.length = 0;
      for (let i = 0; i < awake.length; i++) this.look(awake.items[i]!);
      field.step();
      // The births and deaths of an island even out, so their times alone change its weight.
      for (let i = 0; i < changed.length; i++) {
        const cell = changed.items[i]!;
        if (!(field.words[cell]! & CENTRE)) weights[this.islandOf(cell)]! += phase * rounds;
      }
      if (field.size >> (1 + this.rowShift) > this.labels.length)
        this.labels = grown(this.labels, field.words.length >> (1 + this.rowShift));
      const { items, length } = births;
      for (let i = 0; i < length; i += 2) this.labels[this.slotOf(items[i]!)] = items[i + 1]! + 1;
      for (let i = 0; i < length; i += 2) {
        weights[items[i + 1]!]! -= phase * rounds;
        this.joinAround(items[i]!, items[i + 1]!, EARLIER | CENTRE);
      }
    }
  }

  private label(cell: number): void {
    const { field } = this;
    const slot = this.slotOf(cell);
    let ways = field.words[cell]! & this.pattern.lattice.mask;
    for (; ways !== 0 && this.labels[slot] === 0; ways &= ways - 1)
      this.labels[slot] = this.islandOf(field.neighbour(cell, lowestBit(ways))) + 1;
    if (this.labels[slot] === 0) this.labels[slot] = this.islands.add() + 1;
    const island = this.labels[slot]! - 1;
    this.weights[island] = (this.weights[island] ?? 0) + this.pattern.orbit.period;
    this.joinAround(cell, island, ways);
  }

  /** Joins the island with those of the live neighbours in these ways, or on an edge in all ways. */
  private joinAround(cell: number, island: number, ways: number): void {
    const { field } = this;
    const word = field.words[cell]!;
    let rest = word & this.pattern.lattice.mask & (word & ON_EDGE ? -1 : ways);
    for (; rest !== 0; rest &= rest - 1) {
      const other = this.islandOf(field.neighbour(cell, lowestBit(rest)));
      if (other !== island && other >= 0) this.islands.join(island, other);
    }
  }

  /** Notes the birth that the cell is about to have, or the demand that it makes. */
  private look(cell: number): void {
    const { field } = this;
    const { lattice, rule } = this.pattern;
    const word = field.words[cell]!;
    const view = word & lattice.mask;
    if (view & CENTRE) {
      // Across a twisted seam, a hexagon need not be seen by the neighbour that it sees.
      if (word & ON_EDGE) this.joinAround(cell, this.islandOf(cell), view);
      return;
    }
    const { islands } = this;
    const { arcs } = lattice;
    const firing = field.firingAround(cell, view);
    if (rule.table[firing]) {
      // The first arc is one island already.
      const island = islands.root(this.islandOf(field.neighbour(cell, lowestBit(view))));
      this.joinAround(cell, island, view & ~arcs[4 * view]!);
      births.push(cell);
      births.push(island);
      return;
    }
    if (arcs[4 * view + 1] === 0 && !(word & ON_EDGE)) return;
    crowd.size = 0;
    for (let i = 4 * view; i < 4 * view + 4 && arcs[i] !== 0; i++) {
      const island = this.islandOf(field.neighbour(cell, lowestBit(arcs[i]!)));
      if (word & ON_EDGE) this.joinArc(cell, island, arcs[i]!);
      crowd.include(islands.root(island), arcs[i]! & firing);
    }
    if (crowd.size < 2) return;
    crowd.judge(rule.table);
    if (crowd.size > 2) this.demands.add(crowd);
    else crowd.enforce(islands);
  }

  /** Cells that touch as seen from here are of one island, whatever a seam has done to them. */
  private joinArc(cell: number, island: number, arc: number): void {
    for (let rest = arc; rest !== 0; rest &= rest - 1)
      this.islands.join(island, this.islandOf(this.field.neighbour(cell, lowestBit(rest))));
  }

  private islandAt(x: number, y: number): number {
    return this.islandOf(this.field.addressOf(x, y));
  }

  private islandOf(cell: number): number {
    return this.labels[this.slotOf(cell)]! - 1;
  }

  private slotOf(cell: number): number {
    return ((cell >> (4 + this.rowShift)) << 3) | ((cell >> 1) & 7);
  }
}
