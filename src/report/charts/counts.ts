// Bar charts of things counted: outcomes, periods, objects, and the lifespans of patterns.
import { OUTCOMES } from "../../experiment/columns.js";
import { type Counts, extentOf, sumOf } from "../lists.js";
import type { Census } from "../study/census.js";
import { byLifespan, outcomesOf, type Sweep, settledRuns } from "../study/design.js";
import type { Source } from "../study/estimate.js";
import { inSummary } from "../study/measures.js";
import type { Study } from "../study/study.js";
import { counted, exact, sentences } from "../wording.js";
import { linear } from "./axes.js";
import { shownNote } from "./captions.js";
import type { CategoryPlot, Chart, ValueAxis } from "./chart.js";
import { OUTCOME_COLOURS, PLAIN } from "./colours.js";
import { MOST_NAMES } from "./sweep.js";

const MOST_BARS = 12;

type Bar = readonly [name: string, value: number, source?: Source | undefined];

function barPlot(
  bars: readonly Bar[],
  [namesTitle, valuesTitle]: readonly [string, string],
  format: NonNullable<ValueAxis["format"]> = "whole",
): CategoryPlot {
  const points = bars.map(([, y, source], x) => ({ x, y, source }));
  const [, most] = extentOf(points.map(({ y }) => y));
  return {
    kind: "categories",
    style: "bars",
    x: { title: namesTitle, names: bars.map(([name]) => name) },
    y: linear(valuesTitle, [0, most], { ends: "exact", format }),
    series: [{ ...PLAIN, name: "", points }],
  };
}

export function patternChart({ groups }: Sweep): Chart | null {
  const settled = byLifespan(groups).filter(({ lifespan_max }) => lifespan_max !== null);
  if (settled.length < 2 || settled[0]!.lifespan_max === 0) return null;
  const bars = settled
    .slice(0, MOST_NAMES)
    .map((group): Bar => [group.label, group.lifespan_max!, inSummary(group, "lifespan_max")]);
  return {
    id: "pattern-lifespans",
    title: "Lifespan of each pattern that settled",
    caption: sentences("Each figure is exact.", shownNote(bars.length, groups.length, "patterns")),
    plot: barPlot(bars, ["Pattern", "Lifespan (generations)"]),
  };
}

export function outcomeChart({ samples, singles, outcomes }: Study): Chart | null {
  const present = OUTCOMES.filter((outcome) => outcomes[outcome] > 0);
  if (present.length < 2) return null;
  const pooled = samples.groups.length > MOST_NAMES;
  const examples = samples.hasManyRules ? [] : samples.featured;
  const rows = [
    { label: "single patterns", ...outcomesOf(singles.groups) },
    ...(pooled ? [{ label: "all conditions", ...outcomesOf(samples.groups) }] : []),
    ...(pooled ? examples : samples.groups),
  ].filter(({ runs }) => runs > 0);
  const counts = present.map((outcome) => `${exact(outcomes[outcome])} ${outcome}`);
  return {
    id: "outcomes",
    title: "How the runs ended",
    caption: `In all: ${counts.join(", ")}.`,
    plot: {
      kind: "categories",
      style: "stacked bars",
      x: { title: "Condition", names: rows.map(({ label }) => label) },
      y: linear("Share of runs", [0, 1], { ends: "exact", format: "percent" }),
      series: present.map((outcome) => ({
        ...PLAIN,
        name: outcome,
        colour: OUTCOME_COLOURS[outcome],
        points: rows.map((row, x) => ({ x, y: row[outcome] / row.runs })).filter(({ y }) => y > 0),
      })),
    },
  };
}

/** Each rule has oscillators of its own, so each gets a chart. */
export function periodChart(rule: string, periods: Counts, id: string): Chart {
  const ranked = [...periods].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const rest = ranked.splice(MOST_BARS);
  const bars = ranked.sort(([a], [b]) => a - b).map(([period, runs]): Bar => [exact(period), runs]);
  if (rest.length > 0) bars.push([counted(rest.length, "other"), sumOf(rest, ([, runs]) => runs)]);
  return {
    id,
    title: `Periods of the runs that settled under ${rule}`,
    caption: "Period 1 is still, and an extinct run has no period.",
    plot: barPlot(bars, ["Period", "Runs"]),
  };
}

export function censusChart(
  { source, kinds, objects, outcomes }: Census,
  id: string,
): Chart | null {
  if (kinds.length < 2) return null;
  // The table has the shares of each condition, but not those of several together.
  const isPooled = kinds.some(({ group }) => group.runs < outcomes.runs);
  const bars = kinds.slice(0, MOST_BARS).map(({ name, apgcode, count, group }): Bar => {
    const where = { condition: group.condition, apgcode };
    const field = isPooled ? undefined : ({ table: "census", column: "share", where } as const);
    return [name ?? apgcode, count / objects, field];
  });
  return {
    id,
    title: `The commonest objects left by ${source}`,
    caption: sentences(
      `Shares of ${counted(objects, "object")} in ${counted(settledRuns(outcomes), "settled run")}.`,
      outcomes.unsettled > 0 && `Not counted: ${counted(outcomes.unsettled, "unsettled run")}.`,
    ),
    plot: barPlot(bars, ["Object", "Share of objects"], "percent"),
  };
}
