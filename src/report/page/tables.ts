import { pairLabel } from "../charts/paired.js";
import { type Content, html, type Markup } from "../markup.js";
import type { Group } from "../study/design.js";
import { type Estimate, finalMeasures, LIFESPAN } from "../study/estimate.js";
import { isBiased } from "../study/pairs.js";
import { type Study, totalsOf } from "../study/study.js";
import { capitalized, estimateText, figure } from "../wording.js";
import { flag } from "./flag.js";

const MOST_ROWS = 1000;
/** A longer table starts folded, so that it does not bury what follows. */
const MOST_OPEN_ROWS = 40;

type Column<Row> = readonly [title: string, cell: (row: Row) => Content];

interface Notes {
  /** What the rows are, in the plural. */
  readonly noun: string;
  /** Where the rows past the limit are found. */
  readonly file: string;
  readonly reading?: string;
}

/** The first column names the row. */
function table<Row>(
  rows: readonly Row[],
  columns: readonly Column<Row>[],
  { noun, file, reading }: Notes,
): Markup {
  const body = rows.slice(0, MOST_ROWS).map((row) => {
    const [name, ...cells] = columns.map(([, cell]) => cell(row));
    return html`<tr><th scope="row">${name!}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  });
  const whole = html`<div class="scroll" tabindex="0"><table>
<thead><tr>${columns.map(([title]) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${body}</tbody></table></div>${reading ? html`<p class="note">${reading}</p>` : null}`;
  if (rows.length <= MOST_OPEN_ROWS) return whole;
  const summary =
    rows.length > MOST_ROWS
      ? `Table of the first ${figure(MOST_ROWS)} of ${figure(rows.length)} ${noun}; see ${file} for the rest`
      : `Table of all ${figure(rows.length)} ${noun}`;
  return html`<details><summary>${summary}</summary>${whole}</details>`;
}

function number(value: number | null): string {
  return value === null ? "–" : figure(value);
}

function estimate(value: Estimate | null, biased: boolean): Markup {
  const { mean, range } = value ? estimateText(value) : { mean: number(null), range: null };
  return html`${mean}${flag(biased && value !== null)}${range && html`<small>${range}</small>`}`;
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
  const dashes = groups.some(({ lifespan_p90 }) => lifespan_p90 === null)
    ? " A dash is a figure that runs without a lifespan leave unknown."
    : "";
  return table<Group>(
    groups,
    [
      ["Condition", ({ label }) => label],
      means[0]!,
      ["Median", (group) => number(group.lifespan_median)],
      ["90th percentile", (group) => number(group.lifespan_p90)],
      [
        "Longest",
        (group) => [
          number(group.lifespan_max),
          flag(group.unsettled > 0 && group.lifespan_max !== null),
        ],
      ],
      ...means.slice(1),
      ["Runs", ({ runs }) => figure(runs)],
      ...count("unsettled"),
      ...count("growing"),
    ],
    {
      noun: "conditions",
      file: "summary.csv",
      reading: `Lifespans are in generations. Under each mean is its 95% interval.${dashes}`,
    },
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
    { noun: "pattern runs", file: "runs.csv" },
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
    { noun: "comparisons", file: "the lifespans in runs.csv" },
  );
}
