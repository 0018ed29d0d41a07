import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { cellsOf, sortCells } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { makeSoup } from "../../src/core/soup.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { encodeRleBody, writeRle } from "../../src/formats/write-rle.js";
import { evolveInGolly, HAS_BGOLLY } from "../support/golly.js";
import { placed } from "../support/patterns.js";
import { RULE_FAMILIES } from "../support/random-rules.js";

const numRuns = Number(process.env.LIFELAB_GOLLY_RUNS ?? 2);

function gollyGives(text, generations) {
  const macrocell = evolveInGolly(text, generations);
  const { cells } = placed(parsePattern(macrocell, "out.mc"));
  return { rule: /^#R ([^:\n]*)/m.exec(macrocell)[1], cells: sortCells(cells).xy.join() };
}

describe.skipIf(!HAS_BGOLLY)("bgolly", () => {
  const side = fc.integer({ min: 9, max: 70 });
  const block = { width: 9, height: 8, density: 0.4, symmetry: "C1" };

  describe.each(Object.entries(RULE_FAMILIES))("in %s rules", (_, rules) => {
    test.each(["plane", "torus", "box"])("has the same spelling and cells on the %s", (kind) => {
      fc.assert(
        fc.property(rules, side, side, (typed, width, height) => {
          const { rule } = parseRule(typed);
          const grid = kind === "plane" ? PLANE : { kind, width, height };
          const cells = cellsOf(makeSoup(typed, block, grid));
          const engine = createEngine({ rule, grid });
          engine.load(cells);
          engine.advance(100);
          const file = writeRle({ cells, rule: { ...rule, name: typed }, grid });
          expect({ rule: rule.name, cells: sortCells(engine.cells()).xy.join() }).toEqual(
            gollyGives(file, 100),
          );
        }),
        { numRuns, endOnFailure: true, unbiased: true },
      );
    });
  });

  test.each([
    ["x = 9, y = 8", ":T20,21"],
    ["x = 10, y = 9", ":P21,20"],
    ["x = 9, y = 9", ":P9,9"],
    ["x = 0, y = 0", ":P21,20"],
    ["x = 9, y = 0", ":T20,21"],
    ["x = 2, y = 3", ":T20,21"],
    ["x = 30, y = 8", ":T20,21"],
    ["#N name\n#CXRLE Pos=-10,2\nx = 9, y = 8", ":T21,20"],
    ["#C comment\n#CXRLE Pos=-700,31\nx = 9, y = 8", ""],
    ["x = 12, y = 12", ""],
    ["#CXRLE Pos=-10,2\nx = 9, y = 8", ":T21,20"],
    ["#CXRLE Pos=-700,31\nx = 9, y = 8", ""],
  ])("places %j on %j alike", (header, suffix) => {
    const body = encodeRleBody(cellsOf(makeSoup("placed", block, PLANE)));
    const text = `${header}, rule = B3/S23${suffix}\n${body}\n`;
    expect(placed(parsePattern(text, "p")).cells.xy.join()).toBe(gollyGives(text, 0).cells);
  });
});
