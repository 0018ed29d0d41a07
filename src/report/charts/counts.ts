// Bar charts of things counted: outcomes, periods, objects, and the lifespans of patterns.
import type { TopLevelSpec } from "vega-lite";
import { percent } from "../../core/support/messages.js";
import { OUTCOMES } from "../../experiment/columns.js";
import type { Ash } from "../study/census.js";
import { byLifespan, type Sweep } from "../study/design.js";
import type { Study } from "../study/study.js";
import { totalsOf } from "../study/totals.js";
import { counted, FLAG, figure } from "../wording.js";
import { caveatFor } from "./caveat.js";
import type { Chart, Layout } from "./chart.js";
import { MOST_ROWS } from "./intervals.js";
import { keyOf, names, TIP, textWidth } from "./labels.js";
import { NEUTRAL, OUTCOME_COLOURS, PAPER } from "./palette.js";
import { linear } from "./rulers.js";

const MOST_BARS = 12;

interface Bar {
  readonly label: string;
  readonly value: number;
  /** Written at the bar's end, so that a bar too short to see still has its number. */
  readonly text: string;
}

function barPlot(
  bars: readonly Bar[],
  titles: [x: string, y: string],
  layout: Layout,
): TopLevelSpec {
  const labels = bars.map(({ label }) => label);
  const { y, height } = names(labels, titles[1], layout);
  const longest = Math.max(1, ...bars.map(({ value }) => value));
  const x = linear(titles[0], [0, longest], { whole: true, ends: "exact" }).channel(
    "value",
    layout.ticks,
  );
  const room = Math.max(...bars.map(({ text }) => textWidth(text))) + 6;
  const range = [0, { expr: `max(width - ${room}, 20)` }];
  return {
    width: layout.width,
    height,
    data: {
      values: bars.map((bar, row) => ({ ...bar, row, tip: `${bar.label}: ${figure(bar.value)}` })),
    },
    encoding: { y, x: { ...x, scale: { ...x.scale, range } } },
    layer: [
      { mark: { type: "bar", color: NEUTRAL, height: 14 }, encoding: TIP },
      { mark: { type: "text", align: "left", dx: 4 }, encoding: { text: { field: "text" } } },
    ],
  };
}

export function patternChart({ groups }: Sweep): Chart | null {
  const settled = byLifespan(groups).filter(({ lifespan_max }) => lifespan_max !== null);
  if (settled.length < 2 || settled[0]!.lifespan_max === 0) return null;
  const bars = settled.slice(0, MOST_ROWS).map(({ label, lifespan_max }) => {
    return { label, value: lifespan_max!, text: figure(lifespan_max!) };
  });
  const choice = bars.length < settled.length ? `The longest ${bars.length} of the` : "The";
  return {
    id: "pattern-lifespans",
    title: "Lifespan of each pattern",
    caption: `${choice} ${figure(settled.length)} that settle. Each figure is exact.`,
    caveat: caveatFor(groups, "They are not shown, and may outlive all that are."),
    spec: (layout) => barPlot(bars, ["Lifespan (generations)", "Pattern"], layout),
  };
}

export function outcomeChart({ samples, singles, totals }: Study): Chart | null {
  const present = OUTCOMES.filter((outcome) => totals[outcome] > 0);
  if (present.length < 2) return null;
  const pooled = samples.groups.length > MOST_ROWS;
  const examples = samples.mapped ? [] : samples.featured;
  const rows = [
    ...(singles.groups.length > 0
      ? [{ label: "single patterns", ...totalsOf(singles.groups) }]
      : []),
    ...(pooled ? [{ label: "all conditions", ...totalsOf(samples.groups) }] : []),
    ...(pooled ? examples : samples.groups),
  ];
  const values = rows.flatMap((counts, row) =>
    present.map((outcome, line) => ({
      row,
      line,
      share: counts[outcome] / counts.runs,
      tip: `${counts.label}: ${figure(counts[outcome])} of ${figure(counts.runs)} ${outcome}`,
    })),
  );
  const tally = present.map((outcome) => `${figure(totals[outcome])} ${outcome}`).join(", ");
  const choice =
    pooled && examples.length > 0
      ? ` Beneath the total are ${examples.length} of the conditions.`
      : "";
  return {
    id: "outcomes",
    title: "How the runs ended",
    caption: `In all: ${tally}.${choice}`,
    caveat: null,
    spec: (layout) => {
      const labels = rows.map(({ label }) => label);
      const { y, height } = names(labels, "Condition", layout);
      const palette = present.map((outcome) => OUTCOME_COLOURS[outcome]);
      return {
        width: layout.width,
        height,
        data: { values: values.filter(({ share }) => share > 0) },
        mark: { type: "bar", height: 15, stroke: PAPER, strokeWidth: 0.5 },
        encoding: {
          y,
          x: {
            field: "share",
            type: "quantitative",
            title: "Share of runs",
            stack: "normalize",
            axis: { format: "%", values: [0, 0.25, 0.5, 0.75, 1], labelOverlap: true },
          },
          color: keyOf(
            present,
            palette,
            { ...layout, width: layout.width - layout.labelWidth + 40 },
            "square",
          ),
          ...TIP,
          order: { field: "line" },
        },
      };
    },
  };
}

export function periodChart({ periods, groups }: Study): Chart | null {
  if (periods.size < 2) return null;
  const total = [...periods.values()].reduce((a, b) => a + b);
  const commonest = [...periods].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, MOST_BARS);
  const bar = (label: string, value: number): Bar => ({ label, value, text: figure(value) });
  const bars = commonest
    .sort(([a], [b]) => a - b)
    .map(([period, runs]) => bar(figure(period), runs));
  const rest = total - bars.reduce((sum, { value }) => sum + value, 0);
  if (rest > 0) bars.push(bar(counted(periods.size - MOST_BARS, "other"), rest));
  return {
    id: "periods",
    title: "Periods of the settled runs",
    caption: `${groups.length > 1 ? "All conditions together. " : ""}Period 1 is still; an extinct run has no period.`,
    caveat: caveatFor(groups, "They are not counted, which hides long periods above all."),
    spec: (layout) => barPlot(bars, ["Runs", "Period"], layout),
  };
}

export function censusChart(ash: Ash, id: string): Chart | null {
  if (ash.kinds.length < 2) return null;
  const bars = ash.kinds.slice(0, MOST_BARS).map(({ name, apgcode, count }) => {
    return { label: name ?? apgcode, value: count, text: percent(count, ash.objects) };
  });
  const pooled = ash.conditions > 1 ? ` of ${figure(ash.conditions)} conditions` : "";
  const unsettled = counted(ash.unsettledRuns, "run");
  return {
    id,
    title: `The commonest objects left by ${ash.source}`,
    caption: `Shares of ${counted(ash.objects, "object")} in ${counted(ash.settledRuns, "settled run")}${pooled}.`,
    caveat:
      ash.unsettledRuns > 0 ? `${FLAG} Not counted: ${unsettled} that reached a limit.` : null,
    spec: (layout) => barPlot(bars, ["Objects", "Object"], layout),
  };
}
