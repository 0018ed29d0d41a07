import {
  type Cells,
  equalCells,
  filterCells,
  type Rectangle,
  sortCells,
} from "../../core/cells.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { PopulationLog } from "../population-log.js";
import type { Fleet } from "./fleet.js";
import { periodOfRise, riseBegan } from "./rise.js";

const FIRST_LOOK = 256;
/** How many periods of the population the zone may take to come round. */
const MOST_ROUNDS = 24;

/** The bounds of all the tiles that there have been up to a generation, right and bottom excluded. */
interface Extent {
  readonly generation: number;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

interface Suspicion {
  readonly period: number;
  readonly generation: number;
  readonly extent: Extent;
  readonly cells: Cells;
}

/**
 * Recognises guns and puffers, on two pieces of evidence.
 *
 * The population has risen by the same amount every period, over the second half of the run and at
 * least three periods. And the zone has repeated, cell for cell. The zone is all the ground that
 * the pattern had covered when the rise began, widened on every side by its own size. It repeats
 * only once the head of every stream and every puffer has left it, with nothing ahead to hit.
 */
export class GrowthWatch {
  /** The generation at which to call `look`. */
  nextLook = 0;
  private extents: Extent[] = [];
  private suspicion: Suspicion | null = null;

  constructor(
    private readonly plane: PlaneEngine,
    private readonly fleet: Fleet,
    private readonly log: PopulationLog,
  ) {}

  clear(): void {
    this.nextLook = FIRST_LOOK;
    this.extents = [];
    this.suspicion = null;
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

  /** The period of the population's increase, once the evidence is in. */
  look(): number | null {
    const { generation } = this.plane;
    const earlier = this.suspicion;
    if (earlier) {
      const { period, extent, cells } = earlier;
      const holds = riseBegan(this.log, period) <= earlier.generation / 2;
      if (holds && equalCells(cells, this.cellsInZone(extent))) return period;
      if (!holds || generation === earlier.generation + MOST_ROUNDS * period) this.suspicion = null;
    } else {
      this.suspicion = this.suspect();
    }
    const pause = earlier ? generation >> 3 : generation >> 1;
    this.nextLook = generation + (this.suspicion?.period ?? pause);
    return null;
  }

  private suspect(): Suspicion | null {
    const period = periodOfRise(this.log);
    if (period === null) return null;
    const began = riseBegan(this.log, period);
    const extent = this.extents.findLast(({ generation }) => generation <= began)!;
    return { period, generation: this.plane.generation, extent, cells: this.cellsInZone(extent) };
  }

  private cellsInZone({ left, right, top, bottom }: Extent): Cells {
    const margin = Math.max(right - left, bottom - top);
    const isInZone = (x: number, y: number): boolean =>
      x >= left - margin && x < right + margin && y >= top - margin && y < bottom + margin;
    return sortCells(filterCells(this.fleet.allCells(), isInZone));
  }
}
