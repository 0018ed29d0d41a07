// A numeric axis in Vega-Lite.
import type { ValueAxis } from "../charts/chart.js";
import type { Extent } from "../lists.js";
import { rounded, scientific } from "../wording.js";

/** Writes thousands as the page does, and an exponent only where the digits would not fit. */
const NUMBER_LABEL =
  "format(datum.value, abs(datum.value) < 10000 ? '.9~f' : abs(datum.value) < 1e10 ? ',.0f' : '.3~e')";
const SPACING = { labelOverlap: true, labelSeparation: 6 };
/** The room beyond the outermost values of a padded axis, as a share of its length. */
const MARGIN = 0.03;

/** A log scale with zero is linear below this value. */
function linearBelow({ min }: ValueAxis): number {
  return min / 3;
}

function domainOf(axis: ValueAxis): Extent {
  const { min, max, ends } = axis;
  if (axis.scale === "log") {
    const most = max > min ? max : 10 * min;
    const stretch = ends === "padded" ? (most / min) ** MARGIN : 1;
    return [axis.withZero ? linearBelow(axis) * (1 - stretch) : min / stretch, most * stretch];
  }
  const [least, most] = ends === "round" ? [Math.min(0, min), Math.max(0, max)] : [min, max];
  const margin = ends === "padded" ? MARGIN * (most - least) : 0;
  return [least - margin, most > least ? most + margin : least + 1];
}

/** Gives where a value lies along the axis, from 0 to 1. With round ends that is approximate. */
export function positionOn(axis: ValueAxis): (value: number) => number {
  const transform = (value: number): number => {
    if (axis.scale === "linear") return value;
    if (!axis.withZero) return Math.log(value);
    return Math.sign(value) * Math.log1p(Math.abs(value) / linearBelow(axis));
  };
  const [from, to] = domainOf(axis).map(transform) as [number, number];
  return (value) => (transform(value) - from) / (to - from);
}

export interface NumberChannel {
  readonly field: string;
  readonly title: string;
  readonly type: "quantitative";
  readonly axis: object;
  readonly scale: object;
}

/** The encoding of a field on the axis, with about `tickCount` ticks. */
export function numberChannel(axis: ValueAxis, field: string, tickCount: number): NumberChannel {
  const { title, format, withZero } = axis;
  const domain = domainOf(axis);
  if (axis.scale === "linear") {
    const labels = format === "percent" ? { format: "~%" } : { labelExpr: NUMBER_LABEL };
    return {
      field,
      title,
      type: "quantitative",
      scale: { domain, nice: axis.ends === "round", zero: false },
      axis: { tickCount, ...labels, ...SPACING, ...(format === "whole" && { tickMinStep: 1 }) },
    };
  }
  const round = logTicks(withZero ? axis.min : domain[0], domain[1], tickCount + 1);
  const values = axis.ticks ?? (withZero ? [0, ...round] : round);
  const labelExpr = `${JSON.stringify(logLabels(values))}[indexof([${values}], datum.value)]`;
  const type = withZero ? { type: "symlog", constant: linearBelow(axis) } : { type: "log" };
  return {
    field,
    title: `${title}, log scale`,
    type: "quantitative",
    scale: { ...type, domain, nice: false },
    axis: { values, tickCount: values.length + 1, labelExpr, ...SPACING },
  };
}

/** Powers of ten: every few of them over a wide range, and with steps between over a narrow one. */
function logTicks(from: number, to: number, most: number): number[] {
  const [first, last] = [Math.floor(Math.log10(from)), Math.ceil(Math.log10(to))];
  const stride = Math.ceil(Math.log10(to / from) / most);
  const powers = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const choices = [[1, 1.5, 2, 3, 4, 5, 6, 8], [1, 2, 5], [1]].map((steps) =>
    powers
      .filter((power) => power % stride === 0)
      .flatMap((power) => steps.map((step) => Number(`${step}e${power}`)))
      .filter((value) => value >= from && value <= to),
  );
  return choices.find(({ length }) => length <= most + 1) ?? choices.at(-1)!;
}

/** If some ticks need a power of ten, all but the simplest have one. */
function logLabels(values: readonly number[]): string[] {
  const powers = values.some((value) => value >= 1e7 || (value > 0 && value < 1e-4));
  const simple = (value: number): boolean => value === 0 || (value >= 0.1 && value < 1000);
  return values.map((value) => (powers && !simple(value) ? scientific(value) : rounded(value)));
}
