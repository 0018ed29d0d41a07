// A measure against what the experiment varies: lines across each numeric axis, or a point for each
// named condition, and also a heat map once two things vary.
import type { Axis } from "../../experiment/axes.js";
import { formatValue } from "../../store/tables/csv.js";
import { distinct, extentOf, groupedBy, spread } from "../lists.js";
import { fieldOf, type Group, labelOf, levelsOf, type Scale } from "../study/design.js";
import { type FeaturedSweep, MOST_DASHES, MOST_LINES } from "../study/featured.js";
import { fullName, type Measure, measured } from "../study/measures.js";
import { bySize, type Pair, pairLabel } from "../study/pairs.js";
import type { Scaling } from "../study/scaling.js";
import { capitalized, listed, rounded, sentences } from "../wording.js";
import {
  axisOfMeans,
  heightsOf,
  linear,
  logarithmic,
  pointsOf,
  sweptAxis,
  titleOf,
} from "./axes.js";
import { hollowNote, intervalNote, lawNote, missingNote, shownNote, withLaw } from "./captions.js";
import { type Chart, pointAt, type Series } from "./chart.js";
import { colourOf, DASHES, NEUTRAL, PLAIN } from "./colours.js";

/** The most names that go down the side of a chart. */
export const MOST_NAMES = 40;
const MOST_POINTS = 1000;
/** With more points than this on a line, its intervals are drawn as a band. */
const MOST_ERROR_BARS = 25;
const HEAT_MAP = { rows: 120, cells: 2000 };

/** The first chart is the main one. `id` names its file, and begins the names of the others. */
export function sweepCharts(sweep: FeaturedSweep, measure: Measure, id = measure.id): Chart[] {
  const { groups, scales, factors } = sweep;
  if (groups.length < 2 || !groups.some((group) => measure.of(group))) return [];
  const title = `${capitalized(fullName(measure))} by ${namesOf(factors)}`;
  const heat = heatMap(sweep, measure, `${id}-heat-map`, `${title}, as a heat map`);
  const lines = scales
    // If a second scale has two values, the two lines of the first chart already show them.
    .filter((scale, index) => index === 0 || scale.numbers.length > 2)
    .map((scale, index) =>
      lineChart(sweep, scale, measure, index ? `${id}-by-${idOf(scale)}` : id),
    );
  const named = lines.length === 0 && (!heat || groups.length <= MOST_NAMES);
  const missing = missingNote(groups, measure);
  return [...lines, named ? namedChart(sweep, measure, id, title) : null, heat]
    .filter((chart) => chart !== null)
    .map((chart) => ({ ...chart, caption: sentences(chart.caption, missing) }));
}

function namesOf(axes: readonly Axis[]): string {
  return listed(axes.map(({ label }) => label)) || "condition";
}

function idOf({ axis }: Scale): string {
  return axis.column.replaceAll("_", "-");
}

function scaleTitle({ axis }: Scale): string {
  return capitalized(axis.length ? `${axis.length} (cells)` : axis.label);
}

/** Across the first scale, lines have the colours of their conditions. Across another, dashes. */
function linesAcross(
  sweep: FeaturedSweep,
  scale: Scale,
  measure: Measure,
): { series: Series[]; note: string } {
  const coloured = scale === sweep.scales[0] && scale.lines.length > 1;
  const lines = spread(
    scale.lines,
    coloured ? Math.min(MOST_LINES, sweep.byColour.length) : MOST_DASHES,
  );
  const series = lines.map((line, index) => ({
    name: scale.lineOf(line[0]!),
    colour: coloured ? colourOf(sweep, line[0]!) : NEUTRAL,
    dash: coloured ? PLAIN.dash : DASHES[index]!,
    points: spread(line, MOST_POINTS).map((group) =>
      pointAt(scale.numberOf(group), measure.of(group)),
    ),
  }));
  const note = sentences(
    hollowNote(pointsOf(series)),
    // A single line has no legend to name it.
    series.length === 1 && series[0]!.name && `For ${series[0]!.name}.`,
    shownNote(lines.length, scale.lines.length, "lines"),
    shownNote(MOST_POINTS, scale.numbers.length, "values"),
  );
  return { series, note };
}

function lineChart(sweep: FeaturedSweep, scale: Scale, measure: Measure, id: string): Chart {
  const { series, note } = linesAcross(sweep, scale, measure);
  const banded = scale.numbers.length > MOST_ERROR_BARS;
  return {
    id,
    title: `${capitalized(fullName(measure))} against ${scale.axis.length ?? scale.axis.label}`,
    caption: sentences(intervalNote(pointsOf(series), banded ? "Bands" : "Bars"), note),
    plot: {
      kind: "xy",
      style: banded ? "line" : "line and points",
      x: sweptAxis(scaleTitle(scale), scale.numbers),
      y: axisOfMeans(titleOf(measure), pointsOf(series)),
      series,
      range: { name: "95% interval", style: banded ? "band" : "bars" },
    },
  };
}

function namedChart(sweep: FeaturedSweep, measure: Measure, id: string, title: string): Chart {
  const all = measured(sweep.groups, measure);
  const ranked = all.toSorted((a, b) => b.mean - a.mean);
  const [half, cut] = [MOST_NAMES / 2, all.length > MOST_NAMES];
  const shown = cut ? [...ranked.slice(0, half), ...ranked.slice(-half)] : all;
  const points = shown.map((value, index) => pointAt(index, value));
  return {
    id,
    title,
    caption: sentences(
      cut && `The ${half} highest and ${half} lowest of ${rounded(all.length)}.`,
      intervalNote(points),
      hollowNote(points),
    ),
    plot: {
      kind: "categories",
      style: "intervals",
      x: {
        title: capitalized(namesOf(sweep.factors)),
        names: shown.map(({ group }) => group.label),
        colours: shown.map(({ group }) => colourOf(sweep, group)),
      },
      y: axisOfMeans(titleOf(measure), points),
      series: [{ ...PLAIN, name: "", points }],
    },
  };
}

/** Null unless two things vary, and there is room. */
function heatMap(sweep: FeaturedSweep, measure: Measure, id: string, title: string): Chart | null {
  const { groups, factors, scales } = sweep;
  if (factors.length < 2 || groups.length > HEAT_MAP.cells) return null;
  const levels = (axis: Axis): number => levelsOf(groups, [axis]).length;
  const [scale] = scales;
  const across = scale?.axis ?? factors.toSorted((a, b) => levels(a) - levels(b))[0]!;
  const down = factors.filter((factor) => factor !== across);
  const rows = groupedBy(groups, (group) => labelOf(group, down));
  // Conditions that are not all combinations of the factors would leave most cells empty.
  if (rows.length > HEAT_MAP.rows || rows.length * levels(across) > 1.5 * groups.length)
    return null;
  const columnOf = (group: Group): string =>
    across.text ? labelOf(group, [across]) : formatValue(fieldOf(group, across.column));
  const ordered = scale ? groups.toSorted((a, b) => scale.numberOf(a) - scale.numberOf(b)) : groups;
  const names = distinct(ordered, columnOf);
  const series = rows.map((row) => ({
    ...PLAIN,
    name: labelOf(row[0]!, down),
    points: measured(row, measure).map((each) =>
      pointAt(names.indexOf(columnOf(each.group)), each),
    ),
  }));
  const [least, most] = extentOf(pointsOf(series).map(({ y }) => y));
  return {
    id,
    title,
    caption: `Each cell is one condition, from ${rounded(least)} (the faintest) to ${rounded(most)} (the strongest).`,
    plot: {
      kind: "categories",
      style: "heat map",
      x: { title: capitalized(across.label), names },
      y: linear(titleOf(measure), [least, most]),
      series,
      seriesTitle: capitalized(namesOf(down)),
    },
  };
}

export function scalingChart(
  sweep: FeaturedSweep,
  { measure, scale, laws }: Scaling,
): Chart | null {
  const lines = linesAcross(sweep, scale, measure);
  const positive = pointsOf(lines.series).filter(({ y }) => y !== null && y > 0);
  // Without intervals there is no telling whether a law fits.
  if (positive.length < 3 || !intervalNote(positive)) return null;
  // A log axis has no zero, so an interval that reaches zero ends at the foot of the axis.
  const foot = extentOf(positive.map(({ y }) => y))[0] / 3;
  const series = lines.series.map((line) => {
    const points = line.points
      .filter(({ y }) => y !== null && y > 0)
      .map((point) => (point.low == null ? point : { ...point, low: Math.max(point.low, foot) }));
    return withLaw({ ...line, points }, laws.get(line.name));
  });
  return {
    id: `${measure.id}-scaling${scale.axis.column === "grid" ? "" : `-${idOf(scale)}`}`,
    title: `${capitalized(measure.name)} as a power of the ${scale.axis.length}`,
    caption: sentences(lawNote(series), intervalNote(positive), lines.note),
    plot: {
      kind: "xy",
      style: "points",
      x: sweptAxis(scaleTitle(scale), scale.numbers, true),
      y: logarithmic(titleOf(measure), heightsOf(pointsOf(series))),
      series,
      range: { name: "95% interval", style: "bars" },
    },
  };
}

export function pairedChart(sweep: FeaturedSweep, pairs: readonly Pair[]): Chart | null {
  const largest = new Set(bySize(pairs).slice(0, MOST_NAMES));
  const shown = pairs.filter((pair) => largest.has(pair));
  if (shown.length === 0) return null;
  const points = shown.map(({ difference }, index) => pointAt(index, difference));
  return {
    id: "paired-differences",
    title: "Difference in lifespan from the same starts",
    caption: sentences(
      intervalNote(points) &&
        "Bars are 95% intervals of the mean. Where one crosses zero, the difference may be chance.",
      shownNote(shown.length, pairs.length, "comparisons"),
    ),
    plot: {
      kind: "categories",
      style: "intervals",
      x: { title: "Comparison", names: shown.map((pair) => pairLabel(sweep, pair)) },
      y: axisOfMeans("Difference (generations)", points),
      series: [{ ...PLAIN, name: "", points }],
    },
  };
}
