import { pairLabel } from "../charts/paired.js";
import { type Content, html, type Markup } from "../markup.js";
import type { Group } from "../study/design.js";
import { type Estimate, finalMeasures, LIFESPAN } from "../study/estimate.js";
import { isBiased } from "../study/pairs.js";
import { type Study, totalsOf } from "../study/study.js";
import { capitalized, estimateText, figure } from "../wording.js";
import { flag } from "./findings.js";

const MOST_ROWS = 1000;
/** A longer table starts folded, so that it does not bury what follows. */
const MOST_OPEN_ROWS = 40;

type Column<Row> = readonly [title: string, cell: (row: Row) => Content];

/** The first column names the row. `rest` says where to find rows past the limit. */
function table<Row>(rows: readonly Row[], columns: readonly Column<Row>[], rest: string): Markup {
  const body = rows.slice(0, MOST_ROWS).map((row) => {
    const [name, ...cells] = columns.map(([, cell]) => cell(row));
    return html`<tr><th scope="row">${name!}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  });
  const whole = html`<div class="scroll" tabindex="0"><table>
<thead><tr>${columns.map(([title]) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${body}</tbody></table></div>`;
  if (rows.length <= MOST_OPEN_ROWS) return whole;
  const summary =
    rows.length > MOST_ROWS
      ? `The first ${figure(MOST_ROWS)} of ${figure(rows.length)} rows; ${rest}`
      : `All ${figure(rows.length)} rows`;
  return html`<details><summary>${summary}</summary>${whole}</details>`;
}

function number(value: number | null): string {
  return value === null ? "–" : figure(value);
}

function estimate(value: Estimate | null, biased: boolean): Markup {
  const { mean, range } = value ? estimateText(value) : { mean: number(null), range: null };
  return html`${mean}${flag(biased)}${range && html`<small>${range}</small>`}`;
}

export function soupTable({ soups: { groups } }: Study): Markup {
  const totals = totalsOf(groups);
  const count = (outcome: "unsettled" | "growing"): Column<Group>[] =>
    totals[outcome] > 0 ? [[capitalized(outcome), (group) => figure(group[outcome])]] : [];
  const means = [LIFESPAN, ...finalMeasures(groups)].map(
    (quantity): Column<Group> => [
      capitalized(quantity.name),
      (group) => estimate(quantity.of(group), group.unsettled > 0),
    ],
  );
  return table<Group>(
    groups,
    [
      ["Condition", ({ label }) => label],
      means[0]!,
      ["Median", (group) => number(group.lifespan_median)],
      ["90th percentile", (group) => number(group.lifespan_p90)],
      ["Longest", (group) => [number(group.lifespan_max), flag(group.unsettled > 0)]],
      ...means.slice(1),
      ["Runs", ({ runs }) => figure(runs)],
      ...count("unsettled"),
      ...count("growing"),
    ],
    "all are in summary.csv",
  );
}

export function patternTable({ patterns, patternRuns }: Study): Markup {
  return table(
    patterns.groups.map(({ label, condition }) => ({ ...patternRuns.get(condition)!, label })),
    [
      ["Pattern", ({ label }) => label],
      ["Outcome", ({ outcome }) => outcome],
      ["Lifespan", ({ lifespan }) => number(lifespan)],
      ["Period", ({ period }) => number(period)],
      ["Ships", ({ ships }) => number(ships)],
      [
        "Final population",
        (run) => [figure(run.final_population), flag(run.outcome === "unsettled")],
      ],
      ["Peak", ({ peak_population }) => figure(peak_population)],
      ["Peak at", ({ peak_generation }) => figure(peak_generation)],
      ["Run", ({ run }) => run],
    ],
    "all are in runs.csv",
  );
}

export function pairTable({ soups, pairs }: Study): Markup {
  return table(
    pairs,
    [
      ["Comparison", (pair) => pairLabel(soups, pair)],
      ["Difference in lifespan", (pair) => estimate(pair.difference, isBiased(pair))],
      [
        "Soups compared",
        ({ count, group }) => html`${figure(count)}<small>of ${figure(group.runs)}</small>`,
      ],
    ],
    "runs.csv has the lifespans, to be joined on soup_id",
  );
}
