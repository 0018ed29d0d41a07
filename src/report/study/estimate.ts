import type { Table } from "../../experiment/columns.js";
import { deviationOf, marginOfError, meanOf, type Sums } from "../../store/tables/statistics.js";

/**
 * How runs that were stopped bear on a mean. In a lower bound, unsettled runs count with the
 * generation at which they were stopped. "As stopped" is a final state that includes such runs.
 */
export type LimitEffect = "lower bound" | "as stopped";

/** The field of a result table that a figure comes from, so that a workbook can refer to it. */
export interface Source {
  readonly table: Table;
  readonly column: string;
  /** The values that single out its row. */
  readonly where: Readonly<Record<string, string | number>>;
  /** What the field is divided by, if anything. */
  readonly divisor?: number;
}

/** A mean with its 95% interval. A single value or an exact mean has no interval. */
export interface Estimate {
  readonly mean: number;
  readonly low: number | null;
  readonly high: number | null;
  readonly limit?: LimitEffect | undefined;
  readonly source?: Source | undefined;
}

/** The values that a quantity can take. The interval of a few runs could reach beyond them. */
export type Bounds = readonly [least: number, most: number];

export const ANY: Bounds = [-Infinity, Infinity];
export const COUNT: Bounds = [0, Infinity];
export const SHARE: Bounds = [0, 1];

/**
 * `margin` is half the width of the interval. All estimates are made here, in one shape: adding
 * fields to a copy takes many times as long, which tells in a space of 40,000 rules.
 */
export function estimateOf(
  mean: number,
  margin: number | null = null,
  [least, most] = ANY,
  source?: Source,
  limit?: LimitEffect,
): Estimate {
  const low = margin === null ? null : Math.max(least, mean - margin);
  const high = margin === null ? null : Math.min(most, mean + margin);
  return { mean, low, high, source, limit };
}

export function marginOf(sd: number | null, count: number): number | null {
  return sd === null || count < 2 ? null : marginOfError(sd, count);
}

/** The mean of the values that were summed, with an interval if they are a random sample. */
export function estimateOfSums(sums: Sums, sampled: boolean, bounds = ANY): Estimate | null {
  const mean = meanOf(sums);
  const margin = sampled ? marginOf(deviationOf(sums), sums.count) : null;
  return mean === null ? null : estimateOf(mean, margin, bounds);
}

/** Half the width that the interval had before it was cut at a bound. It is 0 without an interval. */
export function halfWidthOf({ mean, low, high }: Estimate): number {
  return Math.max((high ?? mean) - mean, mean - (low ?? mean));
}
