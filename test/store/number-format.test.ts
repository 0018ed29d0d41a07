import fc from "fast-check";
import { expect, test } from "vitest";
import { formatNumber } from "../../src/store/tables/csv.js";
import { RowBuffer } from "../../src/store/tables/row-buffer.js";

test.each([
  [0.1 + 0.2, "0.3"],
  [2 / 3, "0.6666666667"],
  [1224.56789012345, "1224.56789"],
  [0.99999999999, "1"],
  [1 / 268435456, "0.000000003725290298"],
  [-2.5e-7, "-0.00000025"],
  [1e-7, "0.0000001"],
  [123456789012345, "123456789012345"],
  [1e21, "1000000000000000000000"],
  [-0, "0"],
])("%d is spelled %s", (value, text) => {
  expect(formatNumber(value)).toBe(text);
});

test("digits written straight into bytes agree with formatNumber", () => {
  const edges = fc.integer({ min: 0, max: 15 }).chain((n) => fc.constantFrom(10 ** n - 1, 10 ** n));
  const numbers = fc.oneof(edges, fc.maxSafeInteger(), fc.double({ min: -9, max: 9, noNaN: true }));
  fc.assert(
    fc.property(fc.array(numbers, { minLength: 1, maxLength: 60 }), (values) => {
      const buffer = new RowBuffer();
      for (const value of values) buffer.number(value);
      buffer.endRow();
      const text = Buffer.from(buffer.block().bytes).toString();
      expect(text).toBe(`${values.map(formatNumber).join(",")}\n`);
    }),
  );
});
