import fc from "fast-check";
import { expect, test } from "vitest";
import { sortCells } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { LIFE } from "../../src/core/rule.js";
import { parsePattern } from "../../src/formats/read.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";
import { writeCells } from "../../src/formats/write-plaintext.js";
import { encodeRleBody, writeRle } from "../../src/formats/write-rle.js";
import { placed } from "../support/patterns.js";
import { RULE_FAMILIES } from "../support/random-rules.js";

const rules = fc.oneof(...Object.values(RULE_FAMILIES)).map((text) => parseRule(text).rule);
const names = fc.oneof(fc.string(), fc.constant("two\nx = 1, y = 1\rlines!"));

function cellsIn([left, right], [top, bottom]) {
  const cell = fc.tuple(
    fc.integer({ min: left, max: right }),
    fc.integer({ min: top, max: bottom }),
  );
  return fc
    .uniqueArray(cell, { selector: String, maxLength: 150, size: "max" })
    .map((pairs) => sortCells({ xy: Int32Array.from(pairs.flat()) }));
}

const side = fc.integer({ min: 1, max: 40 });
const boundedGrids = fc.record({
  kind: fc.constantFrom("torus", "box"),
  width: side,
  height: side,
});
const engines = fc.oneof(
  fc.tuple(fc.constant(PLANE), cellsIn([-1e9, 1e9], [-1e9, 1e9])),
  boundedGrids.chain((grid) =>
    fc.tuple(fc.constant(grid), cellsIn([0, grid.width - 1], [0, grid.height - 1])),
  ),
);

test("an RLE file keeps cells, rule, grid and position, in lines of 70", () => {
  fc.assert(
    fc.property(engines, rules, names, ([grid, cells], rule, name) => {
      const text = writeRle({ cells, rule, grid, name, generation: 5 });
      const pattern = parsePattern(text, "p");
      expect(placed(pattern)).toEqual({ cells, rule, grid });
      expect(pattern.warnings).toEqual([]);
      expect(text).not.toMatch(/^[\dbo$!]{71}/m);
    }),
  );
});

test("an RLE body keeps the cells, however far apart", () => {
  fc.assert(
    fc.property(fc.oneof(cellsIn([0, 12], [0, 12]), cellsIn([0, 2e9], [0, 2e9])), (cells) => {
      expect(decodeRleBody(encodeRleBody(cells))).toEqual(cells);
    }),
  );
});

test("a .cells file keeps cells, frame and rule", () => {
  const frame = { left: 0, top: 0, width: 21, height: 13 };
  fc.assert(
    fc.property(cellsIn([0, 20], [0, 12]), rules, names, (cells, rule, name) => {
      const pattern = parsePattern(writeCells({ cells, frame, rule, name, generation: 5 }), "p");
      expect([pattern.cells, pattern.rule ?? LIFE]).toEqual([cells, rule]);
      expect(pattern.frame).toEqual({ width: 21, height: 13 });
    }),
  );
});

test("a picture too large to write is refused", () => {
  const cells = { xy: Int32Array.of(0, 0, 200_000, 180_000) };
  expect(() => writeCells({ cells })).toThrow("too large to write cell by cell");
});
