import { marginOfError } from "../../store/tables/statistics.js";

/** A mean with its 95% interval, which a single value or an exact mean does not have. */
export interface Estimate {
  readonly mean: number;
  readonly low: number | null;
  readonly high: number | null;
}

/** The values that a quantity can take. The interval of a few runs would reach beyond them. */
export type Bounds = readonly [least: number, most: number];

export const ANY: Bounds = [-Infinity, Infinity];
export const COUNT: Bounds = [0, Infinity];
export const SHARE: Bounds = [0, 1];

export function exactly(mean: number): Estimate {
  return { mean, low: null, high: null };
}

export function estimateOf(mean: number, sd: number | null, count: number, bounds = ANY): Estimate {
  if (sd === null || count < 2) return exactly(mean);
  return within(mean, marginOfError(sd, count), bounds);
}

/** From half the width of the interval. */
export function within(mean: number, margin: number, bounds: Bounds): Estimate {
  return {
    mean,
    low: Math.max(bounds[0], mean - margin),
    high: Math.min(bounds[1], mean + margin),
  };
}
