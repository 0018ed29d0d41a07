import { expect, test } from "vitest";
import { gridName, gridOf } from "../../src/core/grid.js";
import { cellAt } from "../../src/core/seams.js";

/** The grid's cells lettered in reading order, inside a frame of those that they border on. */
function framed(grid) {
  const range = (side: number) => Array.from({ length: side + 2 }, (_, i) => i - 1);
  const letter = (cell) => (cell ? "abcdefghijkl"[cell[1] * grid.width + cell[0]] : ".");
  const row = (y: number) => range(grid.width).map((x) => letter(cellAt(grid, x, y)));
  return range(grid.height)
    .map((y) => row(y).join(""))
    .join(" ");
}

const skewed = (kind, side, shift, width = 4, height = 3) => ({
  ...gridOf(kind, width, height),
  skew: { side, shift },
});

test.each(
  [
    [gridOf("box", 4, 3), "...... .abcd. .efgh. .ijkl. ......"],
    [gridOf("cylinder", 4, 3), "...... dabcda hefghe lijkli ......"],
    [gridOf("torus", 4, 3), "lijkli dabcda hefghe lijkli dabcda"],
    [skewed("torus", "width", 1), "klijkl dabcda hefghe lijkli abcdab"],
    [skewed("torus", "height", 1), "hijkla labcde defghi hijkla labcde"],
    [skewed("klein", "width", 0), "ilkjil dabcda hefghe lijkli adcbad"],
    [gridOf("klein", 4, 3), "dijkla labcdi hefghe dijkla labcdi"],
    [skewed("klein", "width", 1), "lkjilk dabcda hefghe lijkli dcbadc"],
    [gridOf("cross", 4, 3), "alkjid labcdi hefghe dijkla idcbal"],
    [gridOf("sphere", 3), "aadgc aabcg bdefh cghii gcfii"],
  ].map(([grid, frame]) => [gridName(grid), grid, frame]),
)("the edges of %s join as they should", (_, grid, frame) => {
  expect(framed(grid)).toBe(frame);
});
