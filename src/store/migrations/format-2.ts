// From format 2 to format 3. The summary tables are made again from the totals, so this file deals
// only with what the totals and the rows of single runs lack.
import { yieldToEventLoop } from "../../core/support/progress.js";
import type { Outcome } from "../../core/verdict.js";
import { ruleInTables } from "../../experiment/axes.js";
import type { Table } from "../../experiment/columns.js";
import type { Condition, Plan } from "../../experiment/plan.js";
import { replayOfRun, resultOf } from "../../experiment/replay.js";
import { conditionFields } from "../../experiment/runs.js";
import type { Row } from "../csv-reader.js";
import { mayHaveMetPopulationLimit } from "../limits-met.js";
import {
  type RowMigration,
  requireUnchanged,
  rowsOfCondition,
  type SavedCondition,
  type SavedFolder,
} from "../saved.js";
import { type FileName, WAITING_FILE } from "../tables/file-names.js";
import { Finds } from "../tables/finds.js";
import { verdictOfRow } from "../tables/run-row.js";
import { growthKey, Tally, type Totals } from "../tables/tally.js";
import { lacksObjects, topWithObjects, withObjects } from "./objects-column.js";

const ROWS_PER_YIELD = 1 << 14;
const RUN_FILES: readonly FileName[] = ["runs.csv", WAITING_FILE];
const NO_POPULATION = {
  population_mean: null,
  population_sd: null,
  population_min: null,
  population_max: null,
};

export async function* conditionsFromFormat2(
  folder: SavedFolder,
  conditions: AsyncIterable<SavedCondition>,
  signal?: AbortSignal,
): AsyncGenerator<SavedCondition, void> {
  const { plan, files, unsettled } = folder;
  if (files["avalanches.csv"]) await requireUnchanged(folder, "avalanches.csv", signal);
  if (unsettled.max_population > 0) await requireUnchanged(folder, "runs.csv", signal);
  for await (const old of conditions) {
    const saved = { ...old, rowMigrations: rowMigrationsOf(plan, [plan.conditions[old.index]!]) };
    const added = {
      ...(await crowdedGenerationsOf(old, signal)),
      ...(plan.perturb && (await avalancheTotalsOf(saved, signal))),
      ...(plan.keep && topWithObjects(plan, old.totals())),
    };
    yield { ...saved, totals: () => ({ ...old.totals(), ...added }) };
  }
}

/** The tables whose rows have changed for any of the given conditions. */
export function rowMigrationsOf(
  plan: Plan,
  conditions: readonly Condition[],
): Partial<Record<Table, RowMigration>> {
  const isRespelled = conditions.some(({ rule }) => ruleInTables(rule) !== rule);
  const respelled = (row: Row): Row => ({ ...row, rule: ruleInTables(String(row.rule)) });
  return {
    ...(isRespelled && { runs: respelled }),
    ...(conditions.some((each) => lacksObjects(plan, each)) && {
      runs: (row) => withObjects(plan, Number(row.run), { ...respelled(row), objects: null }),
    }),
    "series-summary": (row) => seriesSummaryRow(plan, row),
    avalanches: endChainsOnEmptyGrid(plan),
  };
}

/** Only conditions that were finished in format 1 need this, since they lack totals over time. */
function seriesSummaryRow(plan: Plan, row: Row): Row {
  const index = Number(row.condition) - 1;
  const lacksRuns = row.runs !== plan.conditions[index]!.runs;
  return { ...row, ...(lacksRuns && NO_POPULATION), ...conditionFields(plan, index) };
}

/** Format 2 went on flipping cells of an empty grid. Those rows are dropped. */
function endChainsOnEmptyGrid(plan: Plan): RowMigration {
  let isEmpty = false;
  return (row) => {
    if (row.flip === 1) isEmpty = startsOnEmptyGrid(plan, row);
    if (isEmpty) return null;
    isEmpty = row.outcome === "extinct";
    return row;
  };
}

/**
 * Whether the run died out before its first flip. With `keep`, runs.csv may not say so, and the run
 * is replayed. Few others need that replay, because on an empty grid every live cell is damage.
 */
function startsOnEmptyGrid(plan: Plan, { run, damage, final_population }: Row): boolean {
  if (damage !== null && damage !== final_population) return false;
  return resultOf(replayOfRun(plan, Number(run)), false).verdict.outcome === "extinct";
}

async function avalancheTotalsOf(
  saved: SavedCondition,
  signal?: AbortSignal,
): Promise<Partial<Totals>> {
  const { observe: _, ...method } = saved.plan;
  const tally = new Tally({ ...method, series: false });
  for await (const row of rowsIn(saved, ["avalanches.csv"], signal)) {
    tally.addAvalanche({
      flip: Number(row.flip),
      outcome: row.outcome as Outcome,
      duration: row.duration as number | null,
      size: row.size as number | null,
      finalPopulation: Number(row.final_population),
    });
  }
  const { avalanches, emptiedChains = 0 } = tally.save();
  return { avalanches: avalanches!, emptiedChains };
}

/** Adds up where max_population stopped runs. Null if none was, or if `keep` dropped one's row. */
async function crowdedGenerationsOf(
  saved: SavedCondition,
  signal?: AbortSignal,
): Promise<Partial<Totals> | null> {
  const { crowded } = saved.totals();
  if (crowded === 0) return null;
  let [found, crowdedGenerations] = [0, 0];
  for await (const row of rowsIn(saved, RUN_FILES, signal)) {
    const verdict = verdictOfRow(row, saved.plan.limits);
    if (verdict.outcome !== "unsettled" || verdict.limit !== "max_population") continue;
    found++;
    crowdedGenerations += verdict.stoppedAt;
  }
  return found === crowded ? { crowdedGenerations } : null;
}

/** Null if the condition must be run again to equal a fresh one. */
export async function confirmCondition(
  saved: SavedCondition,
  signal?: AbortSignal,
): Promise<SavedCondition | null> {
  const { plan, index } = saved;
  const totals = saved.totals();
  if (totals.crowded > 0 && totals.crowdedGenerations === undefined) return null;
  // Runs are now observed past max_population, for a fixed amount of work.
  const isObservedOnPlane = plan.observe && plan.conditions[index]!.grid === "plane";
  if (isObservedOnPlane && mayHaveMetPopulationLimit(totals, plan)) return null;
  if (!plan.census || totals.outcomes.growing === 0) return saved;
  if (totals.growth.length === 0 && !plan.keep) return withGrowthFromReplays(saved, signal);
  // Some guns used to get too short a period. One replay checks each kind that was found.
  for (const [key, , firstRun] of totals.growth) {
    await yieldToEventLoop(signal);
    if (!growthKeysOf(plan, firstRun).includes(key)) return null;
  }
  return saved;
}

/** A condition that comes from format 1 has no totals for growth.csv. */
async function withGrowthFromReplays(
  saved: SavedCondition,
  signal?: AbortSignal,
): Promise<SavedCondition> {
  const sources = new Finds();
  for await (const { run, outcome } of rowsIn(saved, RUN_FILES, signal)) {
    if (outcome !== "growing") continue;
    await yieldToEventLoop(signal);
    for (const key of growthKeysOf(saved.plan, Number(run))) sources.add(key, 1, Number(run));
  }
  return { ...saved, totals: () => ({ ...saved.totals(), growth: sources.list() }) };
}

function growthKeysOf(plan: Plan, run: number): string[] {
  return resultOf(replayOfRun(plan, run), true).growth?.map(growthKey) ?? [];
}

async function* rowsIn(
  saved: SavedCondition,
  names: readonly FileName[],
  signal?: AbortSignal,
): AsyncGenerator<Row> {
  let count = 0;
  for (const name of names) {
    for (const row of rowsOfCondition(saved, name)) {
      yield row;
      if (++count % ROWS_PER_YIELD === 0) await yieldToEventLoop(signal);
    }
  }
}
