// Warns of a table that will be huge while it still costs nothing to change the config.

import type { BoundedGrid } from "../../core/grid.js";
import { LIFE } from "../../core/rule.js";
import { makeSoup } from "../../core/soup.js";
import { grouped } from "../../core/support/messages.js";
import { typicalGenerations } from "../cost.js";
import { SPREADSHEET_ROWS } from "../limits.js";
import type { Condition, Plan } from "../plan.js";
import { settingOf, totalRuns } from "../runs.js";
import { countOf } from "../strides.js";

const MOST_PILOTS = 8;
const PILOT_GENERATIONS = 3000;

export async function sizeNotices(plan: Plan): Promise<string[]> {
  const { series, observe, perturb } = plan;
  const notices: string[] = [];
  const note = (file: string, rows: number, bytes: number, remedy: string): void => {
    if (rows < SPREADSHEET_ROWS) return;
    const rough = (value: number): string => grouped(Number(value.toPrecision(2)));
    notices.push(
      `${file} will be huge: about ${rough(rows)} rows, ${rough((rows * bytes) / 1e6)} MB, and ` +
        `a spreadsheet opens ${grouped(SPREADSHEET_ROWS)}. ${remedy}`,
    );
  };
  if (series) {
    const remedy = "Lower series.runs, raise series.every, or set series: false.";
    note("series.csv", await seriesRows(plan, series), 18, remedy);
  }
  if (observe) {
    const rows = countOf(observe.at) * sumOver(plan, observe.runs, () => 1);
    note("observations.csv", rows, 12 + 7 * observe.measures.length, "Lower observe.runs.");
  }
  if (perturb) note("avalanches.csv", perturb.flips * totalRuns(plan), 45, "Lower runs or flips.");
  return notices;
}

/** Over the first `traced` runs of every condition. */
function sumOver(plan: Plan, traced: number | "all", of: (condition: Condition) => number): number {
  const most = traced === "all" ? Infinity : traced;
  return plan.conditions.reduce((sum, each) => sum + Math.min(each.runs, most) * of(each), 0);
}

async function seriesRows(plan: Plan, series: Exclude<Plan["series"], false>): Promise<number> {
  const rowsIf = (generations: (condition: Condition) => number): number =>
    sumOver(plan, series.runs, (condition) => 1 + generations(condition) / series.every);
  const { maxGenerations } = plan.limits;
  if (rowsIf(() => maxGenerations) < SPREADSHEET_ROWS) return 0;
  // On the plane, max_population soon stops a rule that does not settle.
  const mayRunOn = ({ rule, grid }: Condition): boolean => rule !== LIFE.name && grid !== "plane";
  const restless = await restlessShare(plan.conditions.filter(mayRunOn));
  return rowsIf((condition) => {
    const share = mayRunOn(condition) ? restless : 0;
    return share * maxGenerations + (1 - share) * typicalGenerations(condition, plan);
  });
}

/** The share of the conditions whose rule does not settle on a small torus, judged by a few. */
async function restlessShare(conditions: readonly Condition[]): Promise<number> {
  if (conditions.length === 0) return 0;
  const { analyzerFor } = await import("../../analysis/analyzer-for.js");
  const pilots = Math.min(MOST_PILOTS, conditions.length);
  let restless = 0;
  for (let i = 0; i < pilots; i++) {
    const { rule, grid: own } = settingOf(
      conditions[Math.floor((i * conditions.length) / pilots)]!,
    );
    const side = (key: "width" | "height"): number => Math.min(20, (own as BoundedGrid)[key]);
    const grid = { kind: "torus", width: side("width"), height: side("height") } as const;
    const soup = makeSoup("pilot", { ...grid, density: 0.5, symmetry: "C1" }, grid);
    const limits = { maxGenerations: PILOT_GENERATIONS, maxPopulation: null };
    const { verdict } = analyzerFor({ rule, grid }).run(soup, limits, { census: false });
    if (verdict.outcome === "unsettled") restless++;
  }
  return restless / pilots;
}
