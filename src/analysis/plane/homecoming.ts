import { NO_CELLS } from "../../core/cells.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Catalogue } from "../catalogue.js";
import { shiftBetween } from "../congruence.js";
import { ECHO } from "../population-log.js";
import { Ending } from "./ending.js";
import type { Fleet } from "./fleet.js";
import type { History } from "./lifespan.js";
import { Periodicity } from "./periodicity.js";
import { Ship } from "./ship.js";

/** A shorter period costs the survey little, and most soups are over by then. */
const FIRST_LOOK = 2048;

/**
 * Sees a run come back to its start, as an oscillator or a spaceship does after one period. The
 * survey would take about five periods to.
 */
export class Homecoming {
  /** The first period that has not been tried. */
  private period = 0;
  private readonly periodicity: Periodicity;
  private spare: PlaneEngine | undefined;

  constructor(
    private readonly history: History,
    private readonly fleet: Fleet,
    private readonly catalogue: Catalogue,
  ) {
    this.periodicity = new Periodicity(history.log);
  }

  clear(): void {
    this.period = FIRST_LOOK;
  }

  look(): Ending | null {
    const { log } = this.history;
    const generation = log.length - 1;
    // The populations must have echoed the first ones for an eighth of a period.
    for (; this.period + (this.period >> 3) <= generation; this.period++) {
      const echoes = log.echoes(ECHO, this.period + ECHO);
      if (!echoes || !this.periodicity.holds(this.period, this.period)) continue;
      if (shiftBetween(this.planeAt(generation - this.period).cells(), this.fleet.allCells()))
        return this.ending();
      // A steady population nominates every period.
      this.period += this.period >> 2;
    }
    return null;
  }

  private ending(): Ending {
    const ash = this.planeAt(0);
    const cells = ash.cells();
    const species = this.catalogue.recognise(cells, this.period);
    const cycle = this.history.log.values.slice(0, species.orbit.period);
    if (!species.moves) return new Ending(this.catalogue.rule, ash, cycle, [], 0);
    ash.load(NO_CELLS);
    const ship = Ship.of(this.catalogue, species, cells, 0, cycle);
    return new Ending(this.catalogue.rule, ash, new Int32Array(1), [ship], 0);
  }

  private planeAt(generation: number): PlaneEngine {
    this.spare ??= createPlaneEngine(this.catalogue.rule);
    this.spare.restore(this.history.checkpoints.latestUpTo(0).snapshot);
    this.spare.advance(generation);
    return this.spare;
  }
}
