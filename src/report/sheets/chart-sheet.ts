// The sheet `charts`: the charts of the page, fitted to what a spreadsheet can draw.
import { pointsOf } from "../charts/axes.js";
import type { Chart, Plot, Point, Series, XYPlot } from "../charts/chart.js";
import { chartsOf } from "../charts/charts.js";
import { NEUTRAL } from "../charts/colours.js";
import { MOST_MAP_POINTS } from "../charts/space.js";
import type { Study } from "../study/study.js";
import { listed, sentences } from "../wording.js";
import type { ChartData } from "./chart-data.js";
import { chartXml, type DrawnSeries } from "./chart-xml.js";
import { type PlacedChart, paragraphRow, type Sheet, type SheetRow } from "./worksheet.js";

/** Excel draws more points than this too slowly. Only a map of rules can have so many. */
const MOST_POINTS = 32_000;

/** Two charts stand side by side, with a narrow column between them. */
const WIDTHS = [88, 2, 88];
const ROWS = { perChart: 22, aroundCategories: 9, perPrintedPage: 90 };
const EMPTY_ROW = paragraphRow([""], WIDTHS);

/** Adds the points of the charts to `data`. */
export function chartSheet(study: Study, data: ChartData): Sheet {
  // The first screen shows two charts, so those that every experiment has come last.
  const { time, outcomes, ...specific } = chartsOf(study);
  const drawable = [...Object.values(specific).flat(), ...time, ...outcomes]
    .filter(({ plot }) => plot.style !== "heat map" && pointsOf(plot.series).length <= MOST_POINTS)
    .map((chart) => forSpreadsheet(chart, study));
  const hint = sentences(
    drawable.length === 0 && "This experiment has nothing to chart.",
    'The sheet "about" explains the other sheets and their columns.',
  );
  const rows: SheetRow[] = [
    [{ text: study.name, style: "title" }],
    paragraphRow([study.description ?? "", "", hint], WIDTHS),
  ];
  const charts: PlacedChart[] = [];
  const pageBreaks: number[] = [];
  for (let first = 0; first < drawable.length; first += 2) {
    const pair = drawable.slice(first, first + 2);
    const [start, height] = [rows.length, Math.max(...pair.map(heightOf))];
    if (start + height - (pageBreaks.at(-1) ?? 0) > ROWS.perPrintedPage) pageBreaks.push(start);
    for (const [index, chart] of pair.entries()) {
      const xml = chartXml(chart, seriesOf(chart, data));
      charts.push({ title: chart.title, xml, column: 2 * index, top: start + 1, rows: height });
    }
    const captions = paragraphRow([pair[0]!.caption, "", pair[1]?.caption ?? ""], WIDTHS);
    rows.push(...new Array(height + 1).fill(EMPTY_ROW), captions);
  }
  return { name: "charts", widths: WIDTHS, rows, charts, pageBreaks };
}

/** In rows. A legend has about two series to a line. */
function heightOf({ plot }: Chart): number {
  return plot.kind === "categories"
    ? Math.max(ROWS.perChart, ROWS.aroundCategories + plot.x.names.length)
    : ROWS.perChart + Math.floor(plot.series.length / 2);
}

/** A spreadsheet has no zero on a log axis, no steps, no bands, and no series that skips a category. */
function forSpreadsheet(chart: Chart, { space }: Study): Chart {
  const { plot } = chart;
  const withPoints = (change: (points: readonly Point[]) => Point[]): Series[] =>
    plot.series.map((series) => ({ ...series, points: change(series.points) }));
  const points = pointsOf(plot.series);
  const hasZero = points.some(({ y }) => y !== null && y <= 0);
  const y = hasZero ? { ...plot.y, scale: "linear" as const } : plot.y;
  if (plot.kind === "categories") {
    const series = withPoints((own) =>
      plot.x.names.map((_, x) => own.find((point) => point.x === x) ?? { x, y: null }),
    );
    return { ...chart, plot: { ...plot, y, series } };
  }
  const isShown = ({ x }: { x: number }): boolean => plot.x.scale !== "log" || x > 0;
  const series = withPoints((own) => withCorners(plot, own).filter(isShown));
  const marks = plot.isMap && space ? [...space.marks] : [];
  const key = listed(marks.map(([{ label }, mark]) => `${mark} is ${label}`));
  const caption = sentences(
    chart.caption,
    key && `${key}.`,
    plot.isMap && points.length > MOST_MAP_POINTS && "Here, points take the place of squares.",
    plot.range?.style === "band" && "Here, dotted lines show the edges of a band.",
    !points.every(isShown) && "Zero lies off the logarithmic axis, and is not shown.",
  );
  const labels = plot.labels?.filter(isShown) ?? [];
  return { ...chart, caption, plot: { ...plot, y, series, labels } };
}

/** Adds the corner of each step. The last bin of a histogram ends with its axis. */
function withCorners({ style, x: axis }: XYPlot, points: readonly Point[]): readonly Point[] {
  if (style !== "steps" && style !== "filled steps") return points;
  return points.flatMap((point, index) => {
    const end = points[index + 1]?.x ?? (style === "filled steps" ? axis.max : null);
    if (end === null) return point;
    // A step that begins before the axis does is drawn from the start of the axis.
    const x = end > axis.min ? Math.max(point.x, axis.min) : point.x;
    return [x, end].map((each) => ({ ...point, x: each }));
  });
}

/** A series for the lower end of each range of the given series, and one for the upper end. */
function endsOf({ name, colour, points }: Series, { y: axis }: Plot): Series[] {
  if (points.every(({ low }) => low == null)) return [];
  return (["low", "high"] as const).map((end) => ({
    name: `${end} end${name && `, ${name}`}`,
    colour,
    dash: "dotted",
    points: points.map(({ x, [end]: y = null }) => ({
      x,
      y: axis.scale === "log" && y !== null && y <= 0 ? null : y,
    })),
  }));
}

function seriesOf({ title, plot }: Chart, data: ChartData): DrawnSeries[] {
  const range = plot.kind === "xy" ? plot.range?.style : "bars";
  const ends = range ? plot.series.flatMap((series) => endsOf(series, plot)) : [];
  const fits = plot.series.flatMap(({ fit, ...series }) =>
    fit ? { ...series, name: `fitted line, ${series.name}`, points: fit } : [],
  );
  const labels = (plot.kind === "xy" ? (plot.labels ?? []) : []).map(
    ({ x, y, text }): Series => ({
      name: text,
      colour: NEUTRAL,
      dash: "solid",
      points: [{ x, y }],
    }),
  );
  const drawn = (role: DrawnSeries["role"], list: readonly Series[]): DrawnSeries[] =>
    list
      .filter(({ points }) => points.length > 0)
      .map((series) => ({ ...series, role, cells: data.cellsOf(title, plot, series) }));
  return [
    ...drawn("data", plot.series),
    ...drawn(range === "band" ? "line" : "hidden", ends),
    ...drawn("line", fits),
    ...drawn("label", labels),
  ];
}
