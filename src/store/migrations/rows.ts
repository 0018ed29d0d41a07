// Turns rows of formats 1 and 2 into current ones.
import { populationLimit } from "../../core/verdict.js";
import { ruleInTables } from "../../experiment/axes.js";
import type { Table } from "../../experiment/columns.js";
import type { Condition, Plan } from "../../experiment/plan.js";
import { replayOfRun, resultOf } from "../../experiment/replay.js";
import { conditionFields, conditionIndexOf } from "../../experiment/runs.js";
import { objectsText } from "../../experiment/starts/family.js";
import type { Row } from "../csv-reader.js";
import { type RowMigration, recordedConditions, type SavedFolder } from "../saved.js";
import { measuresLostToExplosion } from "../tables/condition-rows.js";
import { Tally } from "../tables/tally.js";

const NO_POPULATION = {
  population_mean: null,
  population_sd: null,
  population_min: null,
  population_max: null,
};

/** The tables whose rows may have changed for any of the given conditions. */
export function rowMigrationsOf(
  plan: Plan,
  conditions: readonly Condition[],
): Partial<Record<Table, RowMigration>> {
  const addsObjects = conditions.some((each) => lacksObjects(plan, each));
  // A Generations rule has a new spelling, and a pattern may have been named by an absolute path.
  const hasNewNames = conditions.some(
    ({ rule, start }) => ruleInTables(rule) !== rule || start.kind === "pattern",
  );
  const runs = (row: Row): Row => {
    const { pattern, rule } = conditionFields(plan, Number(row.condition) - 1);
    const named = { ...row, pattern, rule };
    return addsObjects ? withObjects(plan, Number(row.run), { ...named, objects: null }) : named;
  };
  return {
    ...((addsObjects || hasNewNames) && { runs }),
    "series-summary": (row) => seriesSummaryRow(plan, row),
    avalanches: endChainsOnEmptyGrid(plan),
  };
}

function lacksObjects({ census }: Plan, { start }: Condition): boolean {
  return census && start.kind === "family";
}

/** A family's runs had no `objects`, and get them from a replay. `values` are the run's fields. */
export function withObjects(plan: Plan, run: number, values: Row): Row {
  const hasAsh = values.lifespan != null && values.outcome !== "extinct";
  if (!hasAsh || !lacksObjects(plan, plan.conditions[conditionIndexOf(plan, run)]!)) return values;
  const objects = objectsText(resultOf(replayOfRun(plan, run), true).census);
  return { ...values, objects };
}

/**
 * Format 2 gave a run that exploded the mean of the generations that it had. Its row does not show
 * that, so where a condition lacks values, the means of all runs that may have exploded are emptied.
 * Only reading needs this, since such a condition is never copied.
 */
export async function emptyPartialMeans(folder: SavedFolder): Promise<(row: Row) => Row> {
  const { plan } = folder;
  const emptied = new Map<unknown, Row>();
  const tally = new Tally(plan);
  for await (const { index, totals } of recordedConditions(folder)) {
    if (plan.conditions[index]!.grid !== "plane") continue;
    tally.merge(totals());
    const names = [...measuresLostToExplosion(plan, tally)];
    emptied.set(index + 1, Object.fromEntries(names.map((name) => [`observed_${name}`, null])));
    tally.clear();
  }
  const limit = populationLimit(plan.limits, 0);
  return (row) =>
    row.lifespan !== null && Number(row.peak_population) <= limit
      ? row
      : { ...row, ...emptied.get(row.condition) };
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
