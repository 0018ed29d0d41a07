// Rings around a few points of a plot, each joined to its text by a short line.
import type { XYPlot } from "../charts/chart.js";
import { sumOf } from "../lists.js";
import { positionOn } from "./axis.js";
import { shortened, textWidth } from "./text.js";
import { FONT_SIZE, INK, PAPER } from "./theme.js";

/** All positions are in pixels from the plot's top left corner. */
interface Label {
  readonly left: number;
  readonly top: number;
  readonly text: string;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

type Box = readonly [left: number, top: number, right: number, bottom: number];

interface Placement {
  /** From the ring's centre to the near end of the text. */
  readonly dx: number;
  readonly dy: number;
  readonly box: Box;
  readonly line: Box;
  /** How bad the place is. It is 0 if nothing is in the way. */
  readonly cost: number;
}

const RADIUS = 6;
const TEXT_WIDTH = 110;
/** Bold letters are this much wider than plain ones. */
const BOLD = 1.1;
/** Where a text may go, the nearest first: a line at a time, above or below, right or left. */
const OFFSETS = [1, 2, 3, 4, 5, 6].flatMap((lines) =>
  [-1, 1].flatMap((down) => [12, -12].map((dx) => ({ dx, dy: down * lines * (FONT_SIZE + 4) }))),
);

export function overlap(a: Box, b: Box): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

function boxOf(x1: number, y1: number, x2: number, y2: number): Box {
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

export function ringOf({ left, top }: Label): Box {
  return [left - RADIUS, top - RADIUS, left + RADIUS, top + RADIUS];
}

/** Places the labels one by one, from the left or from the right, whichever ends better. */
export function placeLabels<L extends Label>(labels: readonly L[], size: Size): (L & Placement)[] {
  const order = labels.toSorted((a, b) => a.left - b.left);
  const [forward, backward] = [placeInTurn(order, size), placeInTurn(order.toReversed(), size)];
  const costOf = (placed: readonly Placement[]): number => sumOf(placed, ({ cost }) => cost);
  return costOf(backward) < costOf(forward) ? backward : forward;
}

/** Each takes the nearest place in the plot that covers no ring or text and, if it can, no line. */
function placeInTurn<L extends Label>(
  labels: readonly L[],
  { width, height }: Size,
): (L & Placement)[] {
  const placed: (L & Placement)[] = [];
  for (const label of labels) {
    const { left, top, text } = label;
    const taken = [...labels.map(ringOf), ...placed.map(({ box }) => box)];
    const choices = OFFSETS.map(({ dx, dy }) => {
      const far = dx + Math.sign(dx) * (BOLD * textWidth(text) + 2);
      const box = boxOf(left + dx, top + dy - FONT_SIZE / 2, left + far, top + dy + FONT_SIZE / 2);
      const line = boxOf(left, top, left + dx, top + dy);
      const outside = box[0] < 0 || box[1] < 0 || box[2] > width || box[3] > height;
      const covers = taken.some((other) => overlap(box, other));
      const crosses = placed.some(
        (other) =>
          overlap(line, other.box) || overlap(box, other.line) || overlap(line, other.line),
      );
      return {
        dx,
        dy,
        box,
        line,
        cost: 4 * Number(outside) + 2 * Number(covers) + Number(crosses),
      };
    });
    placed.push({ ...label, ...choices.reduce((a, b) => (b.cost < a.cost ? b : a)) });
  }
  return placed;
}

/** The Vega-Lite layers for the labels of a plot of about this size. */
export function labelLayers(plot: XYPlot, size: Size): object[] {
  const [across, up] = [positionOn(plot.x), positionOn(plot.y)];
  const labels = (plot.labels ?? []).map(({ x, y, text }) => ({
    x,
    y,
    left: across(x) * size.width,
    top: (1 - up(y)) * size.height,
    text: shortened(text, TEXT_WIDTH),
  }));
  if (labels.length === 0) return [];
  const values = placeLabels(labels, size).map(({ x, y, text, dx, dy }) => {
    return { x, y, text, dx, dy, rim: RADIUS / Math.hypot(dx, dy) };
  });
  /** The point that lies a share of the way from the ring's centre to the text. */
  const along = (share: string): { x: object; y: object } => ({
    x: { value: { expr: `scale('x', datum.x) + ${share} * datum.dx` } },
    y: { value: { expr: `scale('y', datum.y) + ${share} * datum.dy` } },
  });
  const end = along("1");
  const text = {
    type: "text",
    text: { expr: "datum.text" },
    align: { expr: "datum.dx < 0 ? 'right' : 'left'" },
    dx: { expr: "datum.dx < 0 ? -2 : 2" },
    fontWeight: 600,
  };
  /** Draws a mark over a wider copy in the paper's colour, so that it shows on any background. */
  const outlined = (mark: object, encoding: object): object[] =>
    [{ ...mark, stroke: PAPER, strokeWidth: 3.5 }, mark].map((each) => ({
      data: { values },
      mark: each,
      encoding,
    }));
  return [
    ...outlined({ type: "rule", stroke: INK }, { ...along("datum.rim"), x2: end.x, y2: end.y }),
    ...outlined({ type: "point", size: 110, stroke: INK, strokeWidth: 2, opacity: 1 }, along("0")),
    ...outlined(text, end),
  ];
}
