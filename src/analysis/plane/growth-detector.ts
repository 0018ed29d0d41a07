import {
  type Cells,
  equalCells,
  filterCells,
  type Rectangle,
  sortCells,
} from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import { flashes } from "../../core/rule-background.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { lcm } from "../cycles/arithmetic.js";
import type { PopulationLog } from "../cycles/population-log.js";
import type { DetachedShips } from "./detached-ships.js";
import { growthBegan, periodOfGrowth } from "./linear-growth.js";

const FIRST_CHECK = 256;
/** The zone must repeat within this many periods of the population. */
const MOST_PERIODS = 24;

/** The bounds of all the tiles that there have been up to a generation, right and bottom excluded. */
interface Extent {
  readonly generation: number;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/**
 * A period that the populations suggest, with the cells of the zone at the generation when they
 * did.
 */
interface Candidate {
  readonly period: number;
  readonly generation: number;
  readonly extent: Extent;
  readonly cells: Cells;
}

/**
 * Recognises guns and puffers from two pieces of evidence.
 *
 * First, the population has risen by the same amount in every period, over the second half of the
 * run and for at least three periods. Second, the zone has repeated, cell for cell. The zone is the
 * area that the pattern had covered when the rise began, widened on every side by its own size. It
 * repeats only once the front of every stream and every puffer has left it, with nothing ahead to
 * hit.
 */
export class GrowthDetector {
  /** The generation at which to call `check` next. */
  nextCheck = 0;
  private extents: Extent[] = [];
  private candidate: Candidate | null = null;

  constructor(
    private readonly rule: Rule,
    private readonly plane: PlaneEngine,
    private readonly detachedShips: DetachedShips,
    private readonly log: PopulationLog,
  ) {}

  clear(): void {
    this.nextCheck = FIRST_CHECK;
    this.extents = [];
    this.candidate = null;
  }

  noteNewTile({ left, top, width, height }: Rectangle, generation: number): void {
    const [right, bottom] = [left + width, top + height];
    const last = this.extents.at(-1);
    if (
      last &&
      left >= last.left &&
      right <= last.right &&
      top >= last.top &&
      bottom <= last.bottom
    )
      return;
    this.extents.push({
      generation,
      left: Math.min(left, last?.left ?? left),
      right: Math.max(right, last?.right ?? right),
      top: Math.min(top, last?.top ?? top),
      bottom: Math.max(bottom, last?.bottom ?? bottom),
    });
  }

  /**
   * Gives the period of the population's increase once both pieces of evidence hold, and null until
   * then.
   */
  check(): number | null {
    const { generation } = this.plane;
    const earlier = this.candidate;
    if (earlier) {
      const { period, extent, cells } = earlier;
      const holds = growthBegan(this.log, period) <= earlier.generation / 2;
      if (holds && equalCells(cells, this.cellsInZone(extent))) return period;
      if (!holds || generation === earlier.generation + MOST_PERIODS * period)
        this.candidate = null;
    } else {
      this.candidate = this.findCandidate();
    }
    const pause = earlier ? generation >> 3 : generation >> 1;
    this.nextCheck = generation + (this.candidate?.period ?? pause);
    return null;
  }

  private findCandidate(): Candidate | null {
    const ofPopulation = periodOfGrowth(this.log);
    if (ofPopulation === null) return null;
    const period = flashes(this.rule) ? lcm([ofPopulation, 2]) : ofPopulation;
    const began = growthBegan(this.log, period);
    const extent = this.extents.findLast(({ generation }) => generation <= began)!;
    return { period, generation: this.plane.generation, extent, cells: this.cellsInZone(extent) };
  }

  private cellsInZone({ left, right, top, bottom }: Extent): Cells {
    const margin = Math.max(right - left, bottom - top);
    const isInZone = (x: number, y: number): boolean =>
      x >= left - margin && x < right + margin && y >= top - margin && y < bottom + margin;
    return sortCells(filterCells(this.detachedShips.allCells(), isInZone));
  }
}
