import { boundsOf, forEachCell, type Rectangle } from "../../core/cells.js";
import { PLANE } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import type { Activity, PlaneEngine } from "../../engines/plane-engine.js";
import { CellIndex } from "../cells/cell-index.js";
import { CellMap } from "../cells/cell-map.js";

/** The activity of a pattern in any rule, whose cells are read one by one. */
export class StateActivity implements Activity {
  private readonly ever = new CellIndex();
  private readonly timesAlive: number[] = [];
  private readonly latest: CellMap;
  private generations = 0;
  private changesSoFar = 0;

  constructor(
    private readonly plane: PlaneEngine,
    rule: Rule,
  ) {
    this.latest = new CellMap({ rule, grid: PLANE });
  }

  note(): void {
    this.changesSoFar = this.changes;
    this.latest.take(this.plane);
    forEachCell(this.plane, (x, y) => {
      const cell = this.ever.add(x, y);
      this.timesAlive[cell] = (this.timesAlive[cell] ?? 0) + 1;
    });
    this.generations++;
  }

  /** It includes the step to the plane's current generation, which has not been noted. */
  get changes(): number {
    return this.generations > 0 ? this.changesSoFar + this.latest.countDifferences(this.plane) : 0;
  }

  get volatility(): number {
    return this.timesAlive.filter((times) => times < this.generations).length / this.ever.size;
  }

  get bounds(): Rectangle {
    return boundsOf(this.ever.cells());
  }
}
