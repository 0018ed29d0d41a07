// Draws numbers against numbers: lines, points with their fits, and maps.
import type { XYPlot } from "../charts/chart.js";
import { NEUTRAL } from "../charts/colours.js";
import { MOST_MAP_POINTS } from "../charts/space.js";
import { tooltipOf } from "../charts/values.js";
import { extentOf, groupedBy } from "../lists.js";
import { exact } from "../wording.js";
import { numberChannel, positionOn } from "./axis.js";
import { labelLayers, type Size } from "./point-labels.js";
import { legendChannel } from "./text.js";
import { DASH_PATTERNS, INK, type Layout, PAPER, TOOLTIP } from "./theme.js";

/** About what the upright axis takes of a chart's width. */
const AXIS_ROOM = 60;

export function xySpec(plot: XYPlot, layout: Layout): object {
  const { width } = layout;
  const height = layout.plotHeight * (plot.isMap ? 1.3 : 1);
  const size = { width: width - AXIS_ROOM, height };
  const place = { x: numberChannel(plot.x, "x", layout.ticks), y: numberChannel(plot.y, "y", 6) };
  const layer = [
    ...(plot.isMap ? mapLayers(plot, layout, place, size) : lineLayers(plot, layout, place)),
    ...labelLayers(plot, size),
  ];
  return { width, height, layer };
}

type Place = Readonly<Record<"x" | "y", object>>;

function lineLayers(plot: XYPlot, layout: Layout, { x, y }: Place): object[] {
  const { series, style, range } = plot;
  const values = series.flatMap(({ points }, index) => {
    // The last bin of a histogram reaches to the end of the axis.
    const end = style === "filled steps" ? [{ ...points.at(-1)!, x: plot.x.max }] : [];
    return [...points, ...end].map((point) => ({ ...point, series: index }));
  });
  const fits = series.flatMap(({ fit = [] }, index) =>
    fit.map((end) => ({ ...end, series: index })),
  );
  const names = series.map(({ name }) => name);
  // A single line needs a legend only to show its exponent.
  const legend = (range: readonly unknown[]): object =>
    legendChannel(names, range, layout.width, "stroke", series.length > 1 || fits.length > 0);
  const color = legend(series.map(({ colour }) => colour));
  const strokeDash = legend(series.map(({ dash }) => DASH_PATTERNS[dash]));
  const marked = style.endsWith("points");
  const interpolate = style.endsWith("steps") ? "step-after" : "linear";
  const busy = series.some(({ points }) => points.length > 500);
  const dot = { type: "point", size: values.length > 100 ? 22 : 40, opacity: 1, strokeWidth: 1.5 };
  const layer = (shown: readonly object[], mark: object, more: object = {}): object[] =>
    shown.length > 0 ? [{ data: { values: shown }, mark, encoding: { x, y, color, ...more } }] : [];
  const area = { type: "area", opacity: 0.18, interpolate };
  return [
    ...layer(style === "filled steps" ? values : [], area, { y2: { datum: 0 } }),
    ...layer(
      range ? values.filter(({ low }) => range.style === "band" || low != null) : [],
      range?.style === "band" ? area : { type: "rule", strokeWidth: 1.5 },
      { y: { ...y, field: "low" }, y2: { field: "high" } },
    ),
    ...layer(
      style === "points" ? fits : values,
      {
        type: "line",
        clip: style === "points",
        strokeWidth: busy ? 1.25 : marked ? 1.5 : 2,
        strokeJoin: "round",
        interpolate,
      },
      { strokeDash },
    ),
    ...layer(marked ? values.filter(({ limit }) => !limit) : [], { ...dot, filled: true }),
    ...layer(
      values.filter(({ limit }) => limit),
      { ...dot, fill: PAPER },
    ),
    ...(layout.hover ? [hoverStrips(plot)] : []),
  ];
}

const STRIPS = 60;

/** Invisible strips from top to bottom. The tooltip of each gives a point of every line within it. */
function hoverStrips(plot: XYPlot): object {
  const position = positionOn(plot.x);
  const strips = new Map<number, Map<number, string>>();
  for (const [index, { points }] of plot.series.entries()) {
    for (const point of points.filter(({ y }) => y !== null)) {
      const strip = Math.round(STRIPS * position(point.x));
      strips.set(strip, (strips.get(strip) ?? new Map()).set(index, tooltipOf(plot, index, point)));
    }
  }
  const order = [...strips.keys()].sort((a, b) => a - b);
  const values = order.map((strip, i) => ({
    from: i > 0 ? (order[i - 1]! + strip) / (2 * STRIPS) : 0,
    to: i < order.length - 1 ? (strip + order[i + 1]!) / (2 * STRIPS) : 1,
    tip: [...strips.get(strip)!.values()].join("\n"),
  }));
  const across = { x: { expr: "datum.from * width" }, x2: { expr: "datum.to * width" } };
  return {
    data: { values },
    mark: { type: "rect", ...across, y: 0, y2: { expr: "height" }, fill: INK, fillOpacity: 0 },
    encoding: TOOLTIP,
  };
}

/** The side, in pixels, of the squares in which a crowded map counts its points. */
const SQUARE = 14;

function mapLayers(plot: XYPlot, layout: Layout, place: Place, size: Size): object[] {
  const points = plot.series.flatMap(({ points }, series) =>
    points.map((point) => ({ point, series })),
  );
  const color = legendChannel(
    plot.series.map(({ name }) => name),
    plot.series.map(({ colour }) => colour),
    layout.width,
    "circle",
    true,
  );
  const encoding = { color, ...(layout.hover && TOOLTIP) };
  if (points.length <= MOST_MAP_POINTS) {
    const values = points.map(({ point, series }) => ({
      ...point,
      series,
      tip: tooltipOf(plot, series, point),
    }));
    const mark = { type: "circle", size: points.length > 100 ? 26 : 60, opacity: 0.85 };
    return [{ data: { values }, mark, encoding: { ...place, ...encoding } }];
  }
  const [across, up] = [positionOn(plot.x), positionOn(plot.y)];
  const [columns, rows] = [Math.round(size.width / SQUARE), Math.round(size.height / SQUARE)];
  const squareOf = ({ point }: (typeof points)[number]): number =>
    Math.min(rows - 1, Math.floor(rows * up(point.y!))) * columns +
    Math.min(columns - 1, Math.floor(columns * across(point.x)));
  const values = groupedBy(points, squareOf).map((inside) => {
    const [first] = groupedBy(inside, ({ series }) => series).sort(
      (a, b) => b.length - a.length,
    )[0]!;
    const [square, count] = [squareOf(first!), inside.length];
    const tip = `${first!.point.name}${count > 1 ? ` and ${exact(count - 1)} more` : ""}`;
    return {
      column: square % columns,
      row: Math.floor(square / columns),
      series: first!.series,
      count,
      tip,
    };
  });
  const most = Math.max(10, extentOf(values.map(({ count }) => count))[1]);
  const opacity = {
    field: "count",
    type: "quantitative",
    title: "Number in a square",
    scale: { type: "log", domain: [1, most], range: [0.45, 1], nice: false },
    legend: {
      values: Array.from({ length: Math.log10(most) + 1 }, (_, power) => 10 ** power),
      format: "d",
      orient: "bottom",
      symbolType: "square",
      symbolFillColor: NEUTRAL,
      titleOrient: "left",
      titlePadding: 20,
    },
  };
  const mark = {
    type: "rect",
    x: { expr: `datum.column * width / ${columns}` },
    x2: { expr: `(datum.column + 1) * width / ${columns}` },
    y: { expr: `height - datum.row * height / ${rows}` },
    y2: { expr: `height - (datum.row + 1) * height / ${rows}` },
  };
  // The squares are placed in pixels, so an empty layer supplies the axes.
  return [
    { data: { values: [] }, mark: "point", encoding: place },
    { data: { values }, mark, encoding: { ...encoding, opacity } },
  ];
}
