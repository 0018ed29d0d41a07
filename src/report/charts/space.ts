// Maps of a rule space: a dot for each rule, or where there are too many, shading for how many.
import type { TopLevelSpec } from "vega-lite";
import { LIFE } from "../../core/rule.js";
import type { Outcome } from "../../core/verdict.js";
import { OUTCOMES } from "../../experiment/columns.js";
import { writable } from "../markup.js";
import { type Group, groupedBy } from "../study/design.js";
import { fullName, type Measure } from "../study/measures.js";
import type { Space } from "../study/space.js";
import { capitalized, counted, exact, figure } from "../wording.js";
import { axisTitle } from "./across.js";
import { calloutLayers } from "./callouts.js";
import { distortionOf } from "./caveat.js";
import { type Chart, type Layout, NARROW } from "./chart.js";
import { keyOf, TIP } from "./labels.js";
import { NEUTRAL, OUTCOME_COLOURS } from "./palette.js";
import { extentOf, linear, logCounts, type Ruler } from "./rulers.js";

const MOST_DOTS = 1000;
const MOST_NAMED = 6;
const [COLUMNS, ROWS] = [52, 28];
/** About what the upright axis takes of a chart's width. */
const AXIS_ROOM = 60;

interface Side {
  /** In a sentence, and on the axis. */
  readonly name: string;
  readonly title: string;
  of(group: Group): number | null;
}

interface Dot {
  readonly group: Group;
  readonly x: number;
  readonly y: number;
}

function sideOf(quantity: Measure): Side {
  return {
    name: quantity.name,
    title: axisTitle(quantity),
    of: (group) => quantity.of(group)?.mean ?? null,
  };
}

export function spaceCharts(space: Space): Chart[] {
  const { measures, activity, lambdaOf } = space;
  const lambda = {
    name: "lambda",
    title: "Lambda (share of neighbourhoods that give life)",
    of: lambdaOf,
  };
  const [first] = measures as [Measure];
  return [
    ...(activity ? [mapOf(space, sideOf(activity), first, "rule-map")] : []),
    ...measures.map((quantity) =>
      mapOf(
        space,
        lambda,
        quantity,
        quantity === first && !activity ? "rule-map" : `${quantity.id}-by-lambda`,
      ),
    ),
  ].filter((chart) => chart !== null);
}

/** Counts that differ a thousandfold, as populations on the plane do, need a log scale. */
function rulerOf({ title }: Side, values: readonly number[]): Ruler {
  const extent = extentOf(values);
  const small = values.filter((value) => value < extent[1] / 100).length;
  const lopsided = extent[0] >= 0 && extent[1] > 1000 && small > values.length / 4;
  return lopsided ? logCounts(title, extent[1]) : linear(title, extent, { ends: "padded" });
}

/** What the config called a rule, if anything. Life is marked in any case. */
function nameOf({ rule, ruleLabel }: Group): string | null {
  if (rule === LIFE.name) return "Life";
  return ruleLabel === rule ? null : writable(ruleLabel.slice(0, -` (${rule})`.length));
}

/** A dot for each of the first rules that have a name. */
function namedDots(dots: readonly Dot[]): Dot[] {
  const named = dots.filter(({ group }) => nameOf(group));
  return groupedBy(named, ({ group }) => group.rule)
    .slice(0, MOST_NAMED)
    .map(([dot]) => dot!);
}

function mapOf(
  { groups, rules }: Space,
  across: Side,
  quantity: Measure,
  id: string,
): Chart | null {
  const up = sideOf(quantity);
  const dots = groups.flatMap((group) => {
    const [x, y] = [across.of(group), up.of(group)];
    return x === null || y === null ? [] : [{ group, x, y }];
  });
  if (dots.length === 0) return null;
  const x = rulerOf(
    across,
    dots.map((dot) => dot.x),
  );
  const y = rulerOf(
    up,
    dots.map((dot) => dot.y),
  );
  const noun = groups.length > rules ? "condition" : "rule";
  const tipOf = (dot: Dot): string =>
    `${dot.group.label}: ${across.name} ${exact(dot.x)}, ${up.name} ${exact(dot.y)}`;
  const few = dots.length <= MOST_DOTS;
  const field = few ? dotLayer(dots, tipOf) : shadeLayer(dots, x, y, noun);
  const callouts = namedDots(dots).map((dot) => ({
    across: x.place(dot.x),
    down: 1 - y.place(dot.y),
    name: nameOf(dot.group)!,
    tip: tipOf(dot),
  }));
  const missing = groups.length - dots.length;
  return {
    id,
    title: `${capitalized(fullName(quantity))} against ${across.name}`,
    caption:
      (few
        ? dotCaption(dots, noun)
        : `${counted(dots.length, noun)}, shaded by how many fall in each cell.`) +
      (missing > 0 ? ` Not shown: ${counted(missing, noun)} ${quantity.absence}.` : ""),
    caveat: distortionOf(groups, quantity, `the values of their ${noun}s`),
    spec: (layout) => {
      const place = { x: x.channel("x", layout.ticks), y: y.channel("y", 6) };
      const height = 1.3 * layout.plotHeight;
      return {
        width: layout.width,
        height,
        layer: [
          field(layout, place),
          ...calloutLayers(callouts, { width: layout.width - AXIS_ROOM, height }),
        ],
      } as TopLevelSpec;
    },
  };
}

type Layer = (layout: Layout, place: object) => object;

/** A narrow page is a phone's, which has no pointer. */
function tipsFor(layout: Layout): object {
  return layout === NARROW ? {} : TIP;
}

function commonestOutcome(group: Group): Outcome {
  return OUTCOMES.reduce((best, outcome) => (group[outcome] > group[best] ? outcome : best));
}

/** A single colour has no legend to name it. */
function dotCaption(dots: readonly Dot[], noun: string): string {
  const [outcome, other] = new Set(dots.map(({ group }) => commonestOutcome(group)));
  return other
    ? `Each dot is a ${noun}, in the colour of its commonest outcome.`
    : `Each dot is a ${noun}. The commonest outcome of each is "${outcome}".`;
}

function dotLayer(dots: readonly Dot[], tipOf: (dot: Dot) => string): Layer {
  const outcomes = dots.map(({ group }) => commonestOutcome(group));
  const present = OUTCOMES.filter((outcome) => outcomes.includes(outcome));
  const values = dots.map((dot, i) => ({
    x: dot.x,
    y: dot.y,
    line: present.indexOf(outcomes[i]!),
    tip: tipOf(dot),
  }));
  const colours = present.map((outcome) => OUTCOME_COLOURS[outcome]);
  return (layout, place) => ({
    data: { values },
    mark: { type: "circle", size: dots.length > 100 ? 26 : 60, opacity: 0.85 },
    encoding: { ...place, color: keyOf(present, colours, layout, "circle"), ...tipsFor(layout) },
  });
}

function shadeLayer(dots: readonly Dot[], x: Ruler, y: Ruler, noun: string): Layer {
  const cells = new Map<number, { column: number; row: number; count: number; first: Group }>();
  for (const dot of dots) {
    const column = Math.min(COLUMNS - 1, Math.floor(COLUMNS * x.place(dot.x)));
    const row = Math.min(ROWS - 1, Math.floor(ROWS * y.place(dot.y)));
    const key = row * COLUMNS + column;
    if (!cells.has(key)) cells.set(key, { column, row, count: 0, first: dot.group });
    cells.get(key)!.count++;
  }
  const values = [...cells.values()].map(({ first, ...cell }) => ({
    ...cell,
    tip: cell.count > 1 ? `${figure(cell.count)} ${noun}s, such as ${first.label}` : first.label,
  }));
  const most = Math.max(10, extentOf(values.map(({ count }) => count))[1]);
  const steps = Array.from({ length: Math.log10(most) + 1 }, (_, power) => 10 ** power);
  const edges = {
    x: { expr: `datum.column * width / ${COLUMNS}` },
    x2: { expr: `(datum.column + 1) * width / ${COLUMNS}` },
    y: { expr: `height - datum.row * height / ${ROWS}` },
    y2: { expr: `height - (datum.row + 1) * height / ${ROWS}` },
  };
  const legend = {
    values: steps,
    format: "d",
    symbolType: "square",
    symbolFillColor: NEUTRAL,
    symbolSize: 160,
    titleOrient: "left",
  };
  const opacity = {
    field: "count",
    type: "quantitative",
    title: capitalized(`${noun}s`),
    scale: { type: "log", domain: [1, most], range: [0.22, 1], nice: false },
    legend,
  };
  // The cells are placed in pixels, so an empty layer brings the axes.
  return (layout, place) => ({
    layer: [
      { data: { values: [] }, mark: "point", encoding: place },
      {
        data: { values },
        mark: { type: "rect", fill: NEUTRAL, ...edges },
        encoding: { opacity, ...tipsFor(layout) },
      },
    ],
  });
}
