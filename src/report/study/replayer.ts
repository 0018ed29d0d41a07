// A page's pictures take replaying runs, and on a large grid ten of those could take hours, so the
// page has a budget of work. It is counted in cells rather than seconds, so that a folder's report
// is the same on every machine.

import type { LiveCells } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import type { RunLimits } from "../../core/verdict.js";
import type { Plan } from "../../experiment/plan.js";
import { type Replay, replayOfRun, resultOf } from "../../experiment/replay.js";
import { conditionFields, drawOf, settingOf } from "../../experiment/runs.js";
import { runFields } from "../../store/tables/run-row.js";
import { liveCellsAt } from "../pictures/frames.js";
import type { RunRow } from "../rows.js";
import type { Group } from "./design.js";

/** In steps of one cell of a bounded grid: a few seconds in all. */
const BUDGET = 8e10;
const COST = { generation: 5000, liveCellOnPlane: 30, drawnCell: 1500 };
/** A verdict takes about this many passes over a run's generations. */
const PASSES = 3;
/** A glimpse gives up on a run of more cells than this, or at a part of the budget. */
const GLIMPSE = { population: 5000, generations: 20_000, share: 1 / 24 };

export interface Scene {
  readonly replay: Replay;
  readonly state: LiveCells;
}

export class Replayer {
  #left: number;

  constructor(
    readonly plan: Plan,
    private readonly budget = BUDGET,
  ) {
    this.#left = budget;
  }

  /** A run's generation 0, or null if the budget does not reach. */
  start(run: RunRow): Scene | null {
    if (!this.afford(COST.drawnCell * run.initial_population!)) return null;
    const replay = replayOfRun(this.plan, run.run);
    return { replay, state: liveCellsAt(replay, 0) };
  }

  /** The generation of its lifespan, or where it was stopped. */
  end(run: RunRow): Scene | null {
    const last = run.lifespan ?? run.generations;
    const stepping = last * generationCost(this.gridOf(run), run.peak_population);
    if (!this.afford(stepping + COST.drawnCell * run.final_population)) return null;
    const replay = replayOfRun(this.plan, run.run);
    return { replay, state: liveCellsAt(replay, last) };
  }

  /** The row of a condition's longest-lived run, for when runs.csv does not keep it. */
  longestOf(group: Group): RunRow | null {
    const { longest_run: run, lifespan_max: lifespan, final_population_mean: cells } = group;
    if (run === null) return null;
    const cost = PASSES * lifespan! * generationCost(this.gridOf(group), 1000 + 10 * cells!);
    return this.afford(cost) ? this.rowOf(group, run, this.plan.limits) : null;
  }

  /** One of a condition's runs, as far as a little work takes it, and no further than it was run. */
  glimpse(group: Group, run = group.firstRun): RunRow | null {
    const { maxGenerations, maxPopulation } = this.plan.limits;
    const step = PASSES * generationCost(this.gridOf(group), GLIMPSE.population);
    const affordable = Math.floor((this.budget * GLIMPSE.share) / step);
    const generations = Math.min(maxGenerations, GLIMPSE.generations, affordable);
    if (affordable < Math.min(maxGenerations, 100) || this.#left < step * generations) return null;
    const row = this.rowOf(group, run, {
      maxGenerations: generations,
      maxPopulation: Math.min(maxPopulation ?? Infinity, GLIMPSE.population),
    });
    this.#left -=
      PASSES * row.generations * generationCost(this.gridOf(group), row.peak_population);
    return row;
  }

  private rowOf({ condition }: Group, run: number, limits: RunLimits): RunRow {
    const { plan } = this;
    const replay = replayOfRun(plan, run);
    const { id } = drawOf(plan, plan.conditions[condition - 1]!, run);
    const result = resultOf({ ...replay, limits }, false);
    const fields = { ...conditionFields(plan, condition - 1), ...runFields(result, replay.grid) };
    return { run, soup_id: id, ...fields } as RunRow;
  }

  private gridOf({ condition }: { readonly condition: number }): Grid {
    return settingOf(this.plan.conditions[condition - 1]!).grid;
  }

  private afford(cost: number): boolean {
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}

function generationCost(grid: Grid, population: number): number {
  const cells =
    grid.kind === "plane" ? COST.liveCellOnPlane * population : grid.width * grid.height;
  return COST.generation + cells;
}
