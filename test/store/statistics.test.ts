import fc from "fast-check";
import { expect, test } from "vitest";
import { Moments } from "../../src/store/tables/moments.js";
import {
  deviationOf,
  intervalOf,
  percentileOf,
  tQuantile,
} from "../../src/store/tables/statistics.js";

// From integrating the density with mpmath, at 30 digits.
test.each([
  [1, 12.7062047361747],
  [2, 4.302652729749464],
  [3, 3.18244630528371],
  [30, 2.042272456301238],
  [500, 1.964719837467368],
  [999, 1.96234146113345],
  [99999, 1.959987707771845],
  [1e9, 1.959963986912325],
])("the t quantile for %d degrees of freedom", (freedom, quantile) => {
  expect(tQuantile(freedom)).toBeCloseTo(quantile, 12);
});

test("one value has no deviation and no interval", () => {
  const sums = { count: 1, sum: 5, squares: 25 };
  expect([deviationOf(sums), intervalOf(sums)]).toEqual([null, null]);
});

test("a small spread among large values is not lost to rounding", () => {
  const moments = new Moments(1);
  for (const value of [268435455, 268435456, 268435457]) moments.add(0, value);
  expect(deviationOf(moments.read(0))).toBe(1);
});

test("a percentile is empty only if it rests on a value that is not known", () => {
  const histogram = [
    [10, 1],
    [20, 2],
    [50, 1],
  ];
  expect(percentileOf(histogram, 4, 90)).toBe(41);
  expect(percentileOf(histogram, 7, 50)).toBe(50);
  expect(percentileOf(histogram, 8, 50)).toBeNull();
});

test("totals stay exact past 2^53, however they are split, saved and merged", () => {
  const value = fc.oneof(fc.nat(1000), fc.nat(100_000_000), fc.nat(2 ** 31 - 1));
  fc.assert(
    fc.property(fc.array(fc.array(value, { minLength: 1 }), { minLength: 1 }), (groups) => {
      const all = new Moments(1);
      for (const group of groups) {
        const part = new Moments(1);
        for (const each of group) part.add(0, each);
        all.mergeSaved(JSON.parse(JSON.stringify(part.save())));
      }
      const values = groups.flat();
      const { count, sum, squares, min, max } = all.read(0);
      expect([count, min, max]).toEqual([values.length, Math.min(...values), Math.max(...values)]);
      expect(BigInt(sum)).toBe(values.reduce((total, each) => total + BigInt(each), 0n));
      expect(BigInt(squares)).toBe(values.reduce((total, each) => total + BigInt(each) ** 2n, 0n));
    }),
  );
});
