// From format 2 to format 3. The summary tables are made again from the totals, so this file deals
// with what those lack. rows.ts converts the rows of single runs.
import { yieldToEventLoop } from "../../core/support/progress.js";
import type { Outcome } from "../../core/verdict.js";
import type { Plan } from "../../experiment/plan.js";
import { replayOfRun, resultOf } from "../../experiment/replay.js";
import type { Row } from "../csv-reader.js";
import { mayHaveMetPopulationLimit } from "../limits-met.js";
import {
  requireUnchanged,
  rowsOfCondition,
  type SavedCondition,
  type SavedFolder,
} from "../saved.js";
import { type FileName, WAITING_FILE } from "../tables/file-names.js";
import { type Find, Finds } from "../tables/finds.js";
import { verdictOfRow } from "../tables/run-row.js";
import { growthKey, Tally, type Totals } from "../tables/tally.js";
import type { RankedRun } from "../tables/top-runs.js";
import { rowMigrationsOf, withObjects } from "./rows.js";

const ROWS_PER_YIELD = 1 << 14;
const RUN_FILES: readonly FileName[] = ["runs.csv", WAITING_FILE];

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
    const totals = old.totals();
    const added = {
      ...(await crowdedGenerationsOf(old, totals, signal)),
      ...(plan.perturb && (await avalancheTotalsOf(saved, signal))),
      ...topWithObjects(plan, totals),
      growth: await growthWithTruePeriods(plan, totals, signal),
    };
    yield { ...saved, totals: () => ({ ...old.totals(), ...added }) };
  }
}

/** The totals hold the rows of the runs that `keep` ranks highest. */
function topWithObjects(plan: Plan, { top }: Totals): Pick<Totals, "top"> {
  const migrated = (each: RankedRun): RankedRun => ({
    ...each,
    values: each.values && withObjects(plan, each.run, each.values),
  });
  return top ? { top: top.map((runs) => runs.map(migrated)) } : {};
}

/** Some guns were given too short a period. A replay of the first run with each kind tells. */
async function growthWithTruePeriods(
  plan: Plan,
  { growth }: Totals,
  signal?: AbortSignal,
): Promise<Find[]> {
  const apgcodeOf = (key: string): string => JSON.parse(key)[0];
  const sources = new Finds();
  for (const [key, count, firstRun] of growth.toSorted((a, b) => a[2] - b[2])) {
    await yieldToEventLoop(signal);
    const keys = growthKeysOf(plan, firstRun).filter((it) => apgcodeOf(it) === apgcodeOf(key));
    sources.add(keys.includes(key) ? key : (keys[0] ?? key), count, firstRun);
  }
  return sources.list();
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
  { crowded }: Totals,
  signal?: AbortSignal,
): Promise<Partial<Totals> | null> {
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

/** The condition, ready to be copied. Null if it must be run again to equal a fresh one. */
export async function reusableCondition(
  saved: SavedCondition,
  signal?: AbortSignal,
): Promise<SavedCondition | null> {
  const { plan, index, rowMigrations } = saved;
  if (!rowMigrations) return saved;
  const totals = saved.totals();
  if (totals.crowded > 0 && totals.crowdedGenerations === undefined) return null;
  // Runs are now observed past max_population, for a fixed amount of work.
  const isObservedOnPlane = plan.observe && plan.conditions[index]!.grid === "plane";
  if (isObservedOnPlane && mayHaveMetPopulationLimit(totals, plan)) return null;
  if (!plan.census || totals.outcomes.growing === 0 || totals.growth.length > 0 || plan.keep)
    return saved;
  // A condition that comes from format 1 has no totals for growth.csv.
  const sources = new Finds();
  for await (const { run, outcome } of rowsIn(saved, RUN_FILES, signal)) {
    if (outcome !== "growing") continue;
    await yieldToEventLoop(signal);
    for (const key of growthKeysOf(plan, Number(run))) sources.add(key, 1, Number(run));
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
