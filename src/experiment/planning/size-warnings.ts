// Warns of a table that will be huge, before any time is spent on it.
import { LIFE } from "../../core/rule.js";
import { grouped } from "../../core/support/messages.js";
import { typicalGenerations } from "../cost.js";
import { SPREADSHEET_ROWS } from "../limits.js";
import type { Condition, Plan } from "../plan.js";
import { totalRuns } from "../runs.js";
import { countOf } from "../strides.js";

/** A size that is only possible gets a warning from this many rows. */
const MANY_POSSIBLE_ROWS = 10 * SPREADSHEET_ROWS;

export function sizeWarnings(plan: Plan): string[] {
  const { observe, perturb } = plan;
  const warnings = seriesWarnings(plan);
  if (observe) {
    const rows = countOf(observe.at) * sumOverRuns(plan, observe.runs, () => 1);
    const rowBytes = 12 + 7 * observe.measures.length;
    warnings.push(...warningIfHuge("observations.csv", rows, rowBytes, "Lower observe.runs."));
  }
  if (perturb) {
    const rows = perturb.flips * totalRuns(plan);
    warnings.push(...warningIfHuge("avalanches.csv", rows, 45, "Lower runs or flips."));
  }
  return warnings;
}

function seriesWarnings(plan: Plan): string[] {
  const { series, limits } = plan;
  if (!series) return [];
  const rowsIf = (generations: (condition: Condition) => number): number =>
    sumOverRuns(plan, series.runs, (condition) => 1 + generations(condition) / series.every);
  const [rowBytes, remedy] = [18, "Lower series.runs, raise series.every, or set series: false."];
  // Another rule than Life may never settle. On the plane, max_population soon stops it.
  const possible = rowsIf(({ rule, grid }) =>
    rule !== LIFE.name && grid !== "plane" ? limits.maxGenerations : 0,
  );
  if (possible >= MANY_POSSIBLE_ROWS) {
    return [
      `series.csv will be huge if runs do not settle: ${sizeText(possible, rowBytes)} ${remedy}`,
    ];
  }
  const typical = rowsIf((condition) => typicalGenerations(condition, plan));
  return warningIfHuge("series.csv", typical, rowBytes, remedy);
}

function warningIfHuge(file: string, rows: number, rowBytes: number, remedy: string): string[] {
  if (rows < SPREADSHEET_ROWS) return [];
  return [`${file} will be huge: ${sizeText(rows, rowBytes)} ${remedy}`];
}

function sizeText(rows: number, rowBytes: number): string {
  const rough = (value: number): string => grouped(Number(value.toPrecision(2)));
  return (
    `about ${rough(rows)} rows, ${rough((rows * rowBytes) / 1e6)} MB, and a spreadsheet opens ` +
    `${grouped(SPREADSHEET_ROWS)}.`
  );
}

/** Sums a value over the first `runs` runs of every condition. */
function sumOverRuns(
  plan: Plan,
  runs: number | "all",
  of: (condition: Condition) => number,
): number {
  const most = runs === "all" ? Infinity : runs;
  return plan.conditions.reduce((sum, each) => sum + Math.min(each.runs, most) * of(each), 0);
}
