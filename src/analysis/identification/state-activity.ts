import { boundsOf, forEachCell, type Rectangle } from "../../core/cells.js";
import type { Activity, PlaneEngine } from "../../engines/plane-engine.js";
import { CellIndex } from "../cells/cell-index.js";

/** The activity of a pattern in a Generations rule, whose cells are read one by one. */
export class StateActivity implements Activity {
  changes = 0;
  private readonly ever = new CellIndex();
  private readonly timesAlive: number[] = [];
  private generations = 0;

  constructor(private readonly plane: PlaneEngine) {}

  note(): void {
    forEachCell(this.plane, (x, y, state) => {
      const cell = this.ever.add(x, y);
      this.timesAlive[cell] = (this.timesAlive[cell] ?? 0) + 1;
      // A dying cell always changes. Each cell in state 2 also accounts for one birth and one step
      // from state 1.
      if (state > 1) this.changes += state === 2 ? 3 : 1;
    });
    this.generations++;
  }

  get volatility(): number {
    return this.timesAlive.filter((times) => times < this.generations).length / this.ever.size;
  }

  get bounds(): Rectangle {
    return boundsOf(this.ever.pick([...this.timesAlive.keys()]));
  }
}
