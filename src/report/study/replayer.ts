// The pictures of a page need runs to be replayed, and on a large grid ten of those could take hours.
// So the page has a budget of work. It is counted in cells rather than seconds, and spent before the
// work starts, so that a folder's report is the same on every machine.
import type { LiveCells } from "../../core/cells.js";
import type { RunLimits } from "../../core/verdict.js";
import { areaOf } from "../../experiment/measures.js";
import { replayOfRun, runReference } from "../../experiment/replay.js";
import { gridOfCondition } from "../../experiment/runs.js";
import { Pool } from "../../run/pool/pool.js";
import { runFields } from "../../store/tables/run-row.js";
import { liveCellsAt } from "../pictures/film.js";
import type { Group, Run } from "./design.js";

/** In steps of one cell of a bounded grid. This is a few seconds of work. */
const BUDGET = 8e10;
const COST = { generation: 5000, liveCellOnPlane: 30, drawnCell: 1500 };
/** A verdict takes about this many passes over a run's generations. */
const PASSES = 3;
/** An example run is stopped at these limits, or when it has used this share of the budget. */
const EXAMPLE = { population: 5000, generations: 20_000, share: 1 / 24 };

/** A run at generation 0, or at its end: its lifespan, or where it was stopped. */
export interface Moment {
  readonly run: Run;
  readonly at: "start" | "end";
}

export interface RunNumber {
  readonly group: Group;
  readonly run: number;
}

export function generationOf({ run, at }: Moment): number {
  return at === "start" ? 0 : (run.lifespan ?? run.generations);
}

export function populationAt({ run, at }: Moment): number {
  return at === "start" ? run.initial_population! : run.final_population;
}

/** Each method takes a list, and gives null for an item that the budget does not cover. */
export class Replayer {
  #left: number;
  readonly #pool = new Pool();

  constructor(private readonly budget = BUDGET) {
    this.#left = budget;
  }

  cells(moments: readonly Moment[]): Promise<(LiveCells | null)[]> {
    const jobs = moments.map((moment) => {
      const { group, run, peak_population: peak } = moment.run;
      const generation = generationOf(moment);
      const cost = generation * generationCost(group, peak) + COST.drawnCell * populationAt(moment);
      return this.spend(cost) ? { group, run, generation } : null;
    });
    return Promise.all(jobs.map((job) => job && this.cellsAt(job, job.generation)));
  }

  /** The longest-lived run of each condition that has one, for when runs.csv does not keep it. */
  async longestRuns(groups: readonly Group[]): Promise<Run[]> {
    const jobs = groups.map((group) => {
      const { longest_run: run, lifespan_max: lifespan, final_population_mean: cells } = group;
      const cost = PASSES * lifespan! * generationCost(group, 1000 + 10 * cells!);
      return run !== null && this.spend(cost)
        ? { group, run, limits: group.folder.plan.limits }
        : null;
    });
    return (await this.rowsFor(jobs)).filter((run) => run !== null);
  }

  /** Follows runs as far as a little work takes them, and no further than they were run. */
  async examples(runs: readonly RunNumber[]): Promise<(Run | null)[]> {
    const before = this.#left;
    const jobs = runs.map(({ group, run }) => {
      const { maxGenerations, maxPopulation } = group.folder.plan.limits;
      const step = PASSES * generationCost(group, EXAMPLE.population);
      const affordable = Math.floor((this.budget * EXAMPLE.share) / step);
      const limits = {
        maxGenerations: Math.min(maxGenerations, EXAMPLE.generations, affordable),
        maxPopulation: Math.min(maxPopulation ?? Infinity, EXAMPLE.population),
      };
      const worthwhile = affordable >= Math.min(maxGenerations, 100);
      return worthwhile && this.spend(step * limits.maxGenerations) ? { group, run, limits } : null;
    });
    const rows = await this.rowsFor(jobs);
    // Most runs end long before their limit, so only the work that was done is charged.
    this.#left = before;
    for (const row of rows) {
      if (row)
        this.#left -= PASSES * row.generations * generationCost(row.group, row.peak_population);
    }
    return rows;
  }

  /** Ends the threads that the replays have started. */
  close(): Promise<void> {
    return this.#pool.close();
  }

  private async cellsAt({ group, run }: RunNumber, generation: number): Promise<LiveCells> {
    const { plan } = group.folder;
    // Generation 0 takes no stepping, and may be a tree, which cannot be sent between threads.
    if (generation === 0) return liveCellsAt(replayOfRun(plan, run), 0);
    return this.#pool.run("cells", { run: runReference(plan, run), generation });
  }

  private rowsFor(
    jobs: readonly ((RunNumber & { limits: RunLimits }) | null)[],
  ): Promise<(Run | null)[]> {
    const rows = jobs.map(async (job) => {
      if (!job) return null;
      const { group, run, limits } = job;
      const reference = { ...runReference(group.folder.plan, run), limits };
      const result = await this.#pool.run("replay", { run: reference, census: false });
      return { run, group, ...runFields(result, gridOfCondition(group.planned)) } as Run;
    });
    return Promise.all(rows);
  }

  private spend(cost: number): boolean {
    if (cost > this.#left) return false;
    this.#left -= cost;
    return true;
  }
}

function generationCost({ planned }: Group, population: number): number {
  return COST.generation + (areaOf(gridOfCondition(planned)) ?? COST.liveCellOnPlane * population);
}
