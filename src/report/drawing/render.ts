// Turns the description of a chart into SVG, by way of Vega-Lite.
import * as vega from "vega";
import { type Config, compile, type TopLevelSpec } from "vega-lite";
import type { Chart } from "../charts/chart.js";
import { categorySpec } from "./categories.js";
import { textWidth, wrap } from "./text.js";
import {
  AXIS_LINE,
  FONT_SIZE,
  GRID_LINE,
  INK,
  type Layout,
  NARROW,
  PAPER,
  SOFT_INK,
} from "./theme.js";
import { xySpec } from "./xy.js";

const text = { labelFontSize: FONT_SIZE, titleFontSize: FONT_SIZE, titleFontWeight: 600 } as const;
const ink = { labelColor: INK, titleColor: INK };

const CONFIG: Config = {
  // Arial and its substitutes have the same widths, which `textWidth` relies on.
  font: "Arial, Helvetica, Liberation Sans, sans-serif",
  aria: false,
  background: PAPER,
  padding: 6,
  autosize: { type: "fit-x", contains: "padding" },
  view: { stroke: null },
  axis: { ...text, ...ink, gridColor: GRID_LINE, domainColor: AXIS_LINE, tickColor: AXIS_LINE },
  legend: { ...text, ...ink, orient: "top", columnPadding: 14 },
  title: {
    fontSize: 14,
    anchor: "start",
    color: INK,
    offset: 12,
    subtitleColor: SOFT_INK,
    subtitlePadding: 6,
  },
  text: { fontSize: FONT_SIZE, color: INK },
};

// Without a canvas, vega takes every letter to be as wide as an M, and cuts labels that would fit.
(vega as unknown as { textMetrics: { width: unknown } }).textMetrics.width = (
  item: { fontSize?: number },
  label: unknown,
): number => textWidth(String(label ?? ""), item.fontSize ?? FONT_SIZE);

/** `scope` goes before every id, so that several drawings can share a page. */
export async function renderChart(
  chart: Chart,
  layout: Layout,
  { scope, titled }: { readonly scope: string; readonly titled: boolean },
): Promise<string> {
  const { plot, caption } = chart;
  const subtitle = wrap(caption.split(" "), layout.width - 20);
  const title = titled ? { title: { text: chart.title, subtitle } } : {};
  // Centred under a narrow plot, an axis title would run off the right edge.
  const config: Config = layout === NARROW ? { ...CONFIG, axisX: { titleAnchor: "end" } } : CONFIG;
  const drawing = plot.kind === "xy" ? xySpec(plot, layout) : categorySpec(plot, layout);
  const { spec } = compile({ ...drawing, ...title } as TopLevelSpec, { config });
  const view = new vega.View(vega.parse(spec), { renderer: "none" });
  try {
    return withShortNumbers(withTooltips(scopeIds(await view.toSVG(), scope)));
  } finally {
    view.finalize();
  }
}

function scopeIds(svg: string, scope: string): string {
  const numbers = new Map<string, number>();
  const rename = (_: string, lead: string, id: string): string => {
    if (!numbers.has(id)) numbers.set(id, numbers.size);
    return `${lead}${scope}-${numbers.get(id)}`;
  };
  // Only tags are changed, since a label may hold any text.
  return svg.replace(/<[^>]+>/g, (tag) => tag.replace(/( id="|url\(#)([\w-]+)/g, rename));
}

/** A browser shows an element's title on hover, without a script. Vega writes only ARIA labels. */
function withTooltips(svg: string): string {
  return svg.replace(
    /<(path|line) aria-label="([^"]*)"(?: role="[^"]*")?(?: aria-roledescription="[^"]*")?([^>]*)\/>/g,
    (_, tag, tip, rest) => `<${tag}${rest}><title>${tip}</title></${tag}>`,
  );
}

/** Rounds positions to hundredths of a pixel, which makes the drawing much smaller. */
function withShortNumbers(svg: string): string {
  const short = (numbers: string): string =>
    numbers.replace(/\d+\.\d{3,}(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(2))));
  return svg.replace(/<[^>]+>/g, (tag) =>
    tag.replace(/ (?:d|transform|opacity|x2|y2)="[^"]*"/g, short),
  );
}
