import { NO_CELLS } from "../../core/cells.js";
import { ruleSeenFrom } from "../../core/rule-symmetries.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { shiftBetween } from "../cells/congruence.js";
import type { Catalogue } from "../census/catalogue.js";
import { PeriodTester } from "../cycles/period-tester.js";
import { MATCH_LENGTH } from "../cycles/population-log.js";
import type { DetachedShips } from "./detached-ships.js";
import { Ending } from "./ending.js";
import type { History } from "./lifespan.js";
import { Ship } from "./ship.js";

/**
 * ending-search.ts finds shorter periods cheaply, and most soups have settled by this generation.
 */
const SHORTEST_PERIOD = 2048;

/**
 * Detects that a run has returned to its start, as an oscillator or a spaceship does after one
 * period. ending-search.ts would need about five periods to find that.
 */
export class ReturnToStart {
  /** The first period that has not been tried. */
  private period = 0;
  private readonly periods: PeriodTester;
  private replay: PlaneEngine | undefined;

  constructor(
    private readonly history: History,
    private readonly detachedShips: DetachedShips,
    private readonly catalogue: Catalogue,
  ) {
    this.periods = new PeriodTester(history.log);
  }

  clear(): void {
    this.period = SHORTEST_PERIOD;
  }

  check(): Ending | null {
    const { log } = this.history;
    const generation = log.length - 1;
    // The first populations must have repeated for an eighth of a period.
    for (; this.period + (this.period >> 3) <= generation; this.period++) {
      const populationsMatch = log.populationsMatch(MATCH_LENGTH, this.period + MATCH_LENGTH);
      if (!populationsMatch || !this.periods.holds(this.period, this.period)) continue;
      const earlier = this.planeAt(generation - this.period).cells();
      const shift = shiftBetween(earlier, this.detachedShips.allCells());
      const { rule } = this.catalogue;
      if (shift && ruleSeenFrom(rule, shift.dx, shift.dy) === rule) return this.ending();
      // A constant population suggests every period, so some are skipped.
      this.period += this.period >> 2;
    }
    return null;
  }

  private ending(): Ending {
    const ash = this.planeAt(0);
    const cells = ash.cells();
    const pattern = this.catalogue.recognise(cells, this.period);
    const cycle = this.history.log.values.slice(0, pattern.motion.period);
    if (!pattern.moves) return new Ending(this.catalogue.rule, ash, cycle, [], 0);
    ash.load(NO_CELLS);
    const ship = Ship.of(pattern, cells, 0, cycle);
    return new Ending(this.catalogue.rule, ash, new Int32Array(1), [ship], 0);
  }

  private planeAt(generation: number): PlaneEngine {
    this.replay ??= createPlaneEngine(this.catalogue.rule);
    this.replay.restore(this.history.checkpoints.latestUpTo(0).snapshot);
    this.replay.advance(generation);
    return this.replay;
  }
}
