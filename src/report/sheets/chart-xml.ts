// Draws a chart's description as a native chart (DrawingML): a scatter chart or a bar chart.
import type { CategoryPlot, Chart, Series, ValueAxis, XYPlot } from "../charts/chart.js";
import type { Content, Markup } from "../markup.js";
import type { CellRange, SeriesCells } from "./chart-data.js";
import { coded, NAMESPACE, XML_HEAD, xml } from "./xml.js";

/**
 * A series as a spreadsheet draws it. Fitted lines, the edges of bands and named points are series too.
 * So are the ends of error bars, which are hidden: LibreOffice fits an axis only to the series.
 */
export interface DrawnSeries extends Series {
  readonly role: "data" | "line" | "label" | "hidden";
  readonly cells: SeriesCells;
}

const DASHES = { solid: "solid", dashed: "dash", dotted: "sysDot", "dash-dot": "dashDot" } as const;
const COLOUR = { text: "#24292f", axis: "#8c959f", grid: "#e4e7eb", paper: "#ffffff" };
/** Line widths are in English Metric Units. */
const EMU_PER_POINT = 12_700;
const [X_AXIS, Y_AXIS] = [1, 2];

export function chartXml({ title, plot }: Chart, series: readonly DrawnSeries[]): Markup {
  const hidden = series.flatMap(({ role }, index) =>
    role === "data" ? [] : xml`<c:legendEntry>${values({ idx: index, delete: 1 })}</c:legendEntry>`,
  );
  const hasLegend = plot.series.length > 1 || plot.series.some(({ fit }) => fit);
  const legend = xml`<c:legend>${values({ legendPos: "b" })}${hidden}${values({ overlay: 0 })}</c:legend>`;
  return xml`${XML_HEAD}<c:chartSpace xmlns:c="${NAMESPACE.chart}" xmlns:a="${NAMESPACE.drawing}">
${values({ roundedCorners: 0 })}<c:chart>${heading(title, 12)}${values({ autoTitleDeleted: 0 })}
<c:plotArea><c:layout/>${plot.kind === "xy" ? scatterChart(plot, series) : barChart(plot, series)}</c:plotArea>
${hasLegend && legend}${values({ plotVisOnly: 1, dispBlanksAs: "gap" })}</c:chart>
<c:spPr>${fill(COLOUR.paper)}${line(COLOUR.grid)}</c:spPr>
<c:txPr><a:bodyPr/><a:lstStyle/><a:p><a:pPr><a:defRPr sz="1000">${fill(COLOUR.text)}</a:defRPr></a:pPr><a:endParaRPr lang="en-US"/></a:p></c:txPr>
</c:chartSpace>`;
}

function scatterChart(plot: XYPlot, all: readonly DrawnSeries[]): Markup {
  const series = all.map((each, index) => {
    const { role, colour, dash, points, cells } = each;
    const isJoined = role === "line" || (role === "data" && plot.style !== "points");
    const isMarked = role === "label" || (role === "data" && plot.style.endsWith("points"));
    const size = plot.isMap && role === "data" ? 4 : 6;
    const marker = (isHollow: boolean): Markup =>
      xml`<c:marker>${values({ symbol: "circle", size })}<c:spPr>${fill(isHollow ? COLOUR.paper : colour)}${line(colour)}</c:spPr></c:marker>`;
    const hollow = points.flatMap(({ limit }, idx) =>
      isMarked && limit ? xml`<c:dPt>${values({ idx })}${marker(true)}</c:dPt>` : [],
    );
    return xml`<c:ser>${seriesStart(index, cells)}
<c:spPr>${isJoined ? line(colour, 1.5, DASHES[dash]) : xml`<a:ln><a:noFill/></a:ln>`}</c:spPr>
${isMarked ? marker(false) : xml`<c:marker>${values({ symbol: "none" })}</c:marker>`}${hollow}
${role === "label" && nameAsLabel(points[0]!.y! < plot.y.max ? "b" : "t")}
${errorBars(cells, colour, "y")}
<c:xVal>${numbers(cells.x)}</c:xVal><c:yVal>${numbers(cells.y)}</c:yVal>${values({ smooth: 0 })}</c:ser>`;
  });
  return xml`<c:scatterChart>${values({ scatterStyle: "lineMarker", varyColors: 0 })}${series}${AXIS_IDS}</c:scatterChart>
${valueAxis(plot.x, X_AXIS, "b")}${valueAxis(plot.y, Y_AXIS, "l")}`;
}

/** The bars lie flat, with the first at the top, which leaves room for long names. */
function barChart(plot: CategoryPlot, all: readonly DrawnSeries[]): Markup {
  const series = all.map(({ role, colour, points, cells }, index) => {
    if (role === "hidden") {
      return xml`<c:ser>${seriesStart(index, cells)}<c:spPr><a:noFill/></c:spPr>${values({ invertIfNegative: 0 })}${barData(cells)}</c:ser>`;
    }
    const own = points.flatMap(({ x, limit }, idx) => {
      const ownColour = plot.x.colours?.[x] ?? colour;
      if (!limit && ownColour === colour) return [];
      const look = xml`${fill(limit ? COLOUR.paper : ownColour)}${line(ownColour)}`;
      return xml`<c:dPt>${values({ idx, invertIfNegative: 0 })}<c:spPr>${look}</c:spPr></c:dPt>`;
    });
    return xml`<c:ser>${seriesStart(index, cells)}<c:spPr>${fill(colour)}</c:spPr>
${values({ invertIfNegative: 0 })}${own}${errorBars(cells, COLOUR.text)}${barData(cells)}</c:ser>`;
  });
  const grouping = plot.style === "stacked bars" ? "stacked" : "clustered";
  return xml`<c:barChart>${values({ barDir: "bar", grouping, varyColors: 0 })}${series}
${values({ gapWidth: 50, overlap: 100 })}${AXIS_IDS}</c:barChart>
<c:catAx>${values({ axId: X_AXIS })}<c:scaling>${values({ orientation: "maxMin" })}</c:scaling>
${values({ delete: 0, axPos: "l" })}${heading(plot.x.title, 10, true)}
${values({ majorTickMark: "none", minorTickMark: "none", tickLblPos: "low" })}<c:spPr>${line(COLOUR.axis)}</c:spPr>
${values({ crossAx: Y_AXIS, crosses: "autoZero", tickLblSkip: 1 })}</c:catAx>
${valueAxis(plot.y, Y_AXIS, "b")}`;
}

function barData({ x, y }: SeriesCells): Markup {
  return xml`<c:cat>${texts(x)}</c:cat><c:val>${numbers(y)}</c:val>`;
}

/**
 * The spreadsheet chooses the ends, so that they follow the data. But an axis that starts at zero on
 * the page does so here, and a share or a swept chance stops at 1.
 */
function valueAxis(axis: ValueAxis, id: number, side: "b" | "l"): Markup {
  const { title, scale, format, ends, min, max } = axis;
  const hasZero = scale === "linear" && ends !== "padded";
  const scaling = {
    ...(scale === "log" && { logBase: 10 }),
    orientation: "minMax",
    ...(max === 1 && (format === "percent" || id === X_AXIS) && { max }),
    ...(hasZero && max < 0 && { max: 0 }),
    ...(hasZero && min >= 0 && { min: 0 }),
  };
  // Only the values of a bar chart lie along the bottom. Its categories run down from the top.
  const isOfBars = id === Y_AXIS && side === "b";
  const crossing = {
    crossAx: id === X_AXIS ? Y_AXIS : X_AXIS,
    crosses: isOfBars ? "max" : "min",
    crossBetween: isOfBars ? "between" : "midCat",
  };
  return xml`<c:valAx>${values({ axId: id })}<c:scaling>${values(scaling)}</c:scaling>${values({ delete: 0, axPos: side })}
<c:majorGridlines><c:spPr>${line(COLOUR.grid)}</c:spPr></c:majorGridlines>${heading(title, 10, side === "l")}
<c:numFmt formatCode="${numberFormat(axis)}" sourceLinked="0"/>
${values({ majorTickMark: "out", minorTickMark: "none", tickLblPos: "nextTo" })}<c:spPr>${line(COLOUR.axis)}</c:spPr>
${values(crossing)}</c:valAx>`;
}

function numberFormat({ format, scale, min, max }: ValueAxis): string {
  if (format === "percent") return "0%";
  return scale === "log" && (max >= 1e7 || min < 1e-4) ? "0E+0" : "General";
}

/** A bar chart takes no direction. */
function errorBars({ bars }: SeriesCells, colour: string, direction?: "y"): Content {
  if (!bars) return null;
  const kind = { errBarType: "both", errValType: "cust", noEndCap: 0 };
  return xml`<c:errBars>${values({ ...(direction && { errDir: direction }), ...kind })}
<c:plus>${numbers(bars.above)}</c:plus><c:minus>${numbers(bars.below)}</c:minus>
<c:spPr>${line(colour)}</c:spPr></c:errBars>`;
}

/** Most of a chart's settings are elements with one attribute: `<c:name val="value"/>`. */
function values(settings: Readonly<Record<string, string | number>>): Markup[] {
  return Object.entries(settings).map(([name, value]) => xml`<c:${name} val="${value}"/>`);
}

const AXIS_IDS = [X_AXIS, Y_AXIS].map((axId) => values({ axId }));

/** Writes the name of a series above or below its point. */
function nameAsLabel(side: "t" | "b"): Markup {
  return xml`<c:dLbls>${values({
    dLblPos: side,
    showLegendKey: 0,
    showVal: 0,
    showCatName: 0,
    showSerName: 1,
    showPercent: 0,
    showBubbleSize: 0,
  })}</c:dLbls>`;
}

function seriesStart(index: number, cells: SeriesCells): Markup {
  return xml`${values({ idx: index, order: index })}<c:tx>${texts(cells.name)}</c:tx>`;
}

/** A chart keeps a copy of the cells that it refers to, for programs that only show it. */
function cache(range: CellRange): Markup {
  const points = range.values.map(
    (value, i) => value !== null && xml`<c:pt idx="${i}"><c:v>${coded(String(value))}</c:v></c:pt>`,
  );
  return xml`${values({ ptCount: points.length })}${points}`;
}

function numbers(range: CellRange): Markup {
  return xml`<c:numRef><c:f>${range.reference}</c:f><c:numCache><c:formatCode>General</c:formatCode>${cache(range)}</c:numCache></c:numRef>`;
}

function texts(range: CellRange): Markup {
  return xml`<c:strRef><c:f>${range.reference}</c:f><c:strCache>${cache(range)}</c:strCache></c:strRef>`;
}

/** The size is in points, and only the chart's own title is bold. */
function heading(text: string, size: number, isUpright = false): Markup {
  const body = isUpright ? xml`<a:bodyPr rot="-5400000" vert="horz"/>` : xml`<a:bodyPr/>`;
  return xml`<c:title><c:tx><c:rich>${body}<a:p><a:r><a:rPr lang="en-US" sz="${100 * size}" b="${Number(size > 10)}"/><a:t>${text}</a:t></a:r></a:p></c:rich></c:tx>${values({ overlay: 0 })}</c:title>`;
}

function fill(colour: string): Markup {
  return xml`<a:solidFill><a:srgbClr val="${colour.slice(1).toUpperCase()}"/></a:solidFill>`;
}

/** The width is in points. */
function line(colour: string, width = 0.75, dash = "solid"): Markup {
  return xml`<a:ln w="${width * EMU_PER_POINT}">${fill(colour)}<a:prstDash val="${dash}"/></a:ln>`;
}
