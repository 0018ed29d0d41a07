import { boundsOf, forEachCell, type Rectangle } from "../../core/cells.js";
import type { Activity, PlaneEngine } from "../../engines/plane-engine.js";
import { CellIndex } from "../cells/cell-index.js";

/** The activity of a pattern in any rule, whose cells are read one by one. */
export class StateActivity implements Activity {
  private readonly ever = new CellIndex();
  private readonly timesAlive: number[] = [];
  /** For each cell, its state in the latest generation that it was live in, and that generation. */
  private readonly states: number[] = [];
  private readonly lastAlive: number[] = [];
  private generations = 0;
  private population = 0;
  private changesSoFar = 0;

  constructor(private readonly plane: PlaneEngine) {}

  note(): void {
    this.changesSoFar = this.changes;
    forEachCell(this.plane, (x, y, state) => {
      const cell = this.ever.add(x, y);
      this.timesAlive[cell] = (this.timesAlive[cell] ?? 0) + 1;
      this.states[cell] = state;
      this.lastAlive[cell] = this.generations;
    });
    this.population = this.plane.population;
    this.generations++;
  }

  /** It includes the step to the plane's current generation, which has not been noted. */
  get changes(): number {
    if (this.generations === 0) return 0;
    let changes = this.changesSoFar + this.population;
    forEachCell(this.plane, (x, y, state) => {
      const cell = this.ever.find(x, y);
      if (this.lastAlive[cell] !== this.generations - 1) changes++;
      else if (this.states[cell] === state) changes--;
    });
    return changes;
  }

  get volatility(): number {
    return this.timesAlive.filter((times) => times < this.generations).length / this.ever.size;
  }

  get bounds(): Rectangle {
    return boundsOf(this.ever.pick([...this.timesAlive.keys()]));
  }
}
