import { hash } from "node:crypto";
import type { PopulationLog } from "../cycles/population-log.js";

/**
 * Gives apgsearch's code for a pattern that grows linearly. After `yl` it has four fields: the
 * period of the population's gain; the least period of the sequence of those gains; the gain over
 * that shorter period, summed over all phases; and a digest of the sums of those gains' squares and
 * cubes, in 32 bits.
 *
 * The log must end with two periods of the growth.
 */
export function linearCode({ values, length }: PopulationLog, period: number): string {
  const first = length - 2 * period;
  const gainsOver = (generations: number): Int32Array =>
    values.subarray(first, first + period).map((now, i) => values[first + i + generations]! - now);
  const gains = gainsOver(period);
  let subperiod = 1;
  while (period % subperiod !== 0 || gains.some((gain, i) => gain !== gains[i % subperiod]))
    subperiod++;

  let [sum, squares, cubes] = [0, 0, 0];
  for (const gain of gainsOver(subperiod)) {
    sum = (sum + gain) | 0;
    squares = (squares + Math.imul(gain, gain)) | 0;
    cubes = (cubes + Math.imul(gain, Math.imul(gain, gain))) | 0;
  }
  return `yl${period}_${subperiod}_${sum}_${hash("md5", `${squares}#${cubes}`)}`;
}
