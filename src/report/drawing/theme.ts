// The sizes and colours that all drawings share.
import type { Dash } from "../charts/chart.js";
import { NEUTRAL, OUTCOME_COLOURS } from "../charts/colours.js";

/** A chart is drawn once for each layout, since shrinking the wide one would shrink its text too. */
export interface Layout {
  readonly width: number;
  /** The room for a condition's name beside an axis. */
  readonly labelWidth: number;
  readonly plotHeight: number;
  readonly ticks: number;
  /** Whether it is for a screen with a mouse, and so has tooltips on lines and maps. */
  readonly hover: boolean;
}

export const WIDE: Layout = { width: 760, labelWidth: 300, plotHeight: 280, ticks: 8, hover: true };
/** For a chart that is saved by itself. */
export const SAVED: Layout = { ...WIDE, hover: false };
export const NARROW: Layout = {
  width: 350,
  labelWidth: 140,
  plotHeight: 220,
  ticks: 4,
  hover: false,
};

export const FONT_SIZE = 12;

export const PAPER = "#ffffff";
export const INK = "#17212b";
export const SOFT_INK = "#55616d";
export const GRID_LINE = "#e6e9ed";
export const AXIS_LINE = "#8a949e";

/** What the page shows for a chart's colours in dark mode. The saved files stay light. */
export const DARK_COLOURS: Readonly<Record<string, string>> = {
  [PAPER]: "#14181d",
  [INK]: "#e4e8ec",
  [SOFT_INK]: "#a3aeb9",
  [GRID_LINE]: "#2a313a",
  [NEUTRAL]: "#b4c4d4",
  "#0072b2": "#2b8fdc",
  "#56b4e9": "#a5dcfb",
  "#aa1f3c": "#e0405f",
  [OUTCOME_COLOURS.extinct]: "#4d3d8a",
  [OUTCOME_COLOURS.oscillating]: "#9073dc",
  [OUTCOME_COLOURS.still]: "#d9cef7",
  [OUTCOME_COLOURS.growing]: "#b07a42",
  [OUTCOME_COLOURS.unsettled]: "#7d868f",
};

/** The lengths of the strokes and gaps, in pixels. */
export const DASH_PATTERNS: Readonly<Record<Dash, readonly number[]>> = {
  solid: [1, 0],
  dashed: [7, 3],
  dotted: [2, 3],
  "dash-dot": [9, 3, 2, 3],
};

/** The encoding that shows a mark's `tip` on hover. render.ts makes an SVG title of it. */
export const TOOLTIP = { description: { field: "tip", type: "nominal" } } as const;
