import fc from "fast-check";
import { expect, test } from "vitest";
import { forEachCell, withoutRepeats } from "../../src/core/cells.js";

const lists = fc.array(
  fc.tuple(fc.integer({ min: -40, max: 40 }), fc.nat(1), fc.constantFrom(1, 2)),
  {
    size: "large",
  },
);

const cellsOf = (list) => ({
  xy: Int32Array.from(list.flatMap((cell) => cell.slice(0, 2))),
  states: Uint8Array.from(list, ([, , state]) => state),
});

function visited(cells) {
  const list = [];
  forEachCell(cells, (...cell) => list.push(cell));
  return list;
}

test("a list is visited in its own order, and without repeats in reading order", () => {
  fc.assert(
    fc.property(lists, (list) => {
      expect(visited(cellsOf(list))).toEqual(list);
      const latest = new Map(list.map((cell) => [`${cell[0]} ${cell[1]}`, cell]));
      const sorted = [...latest.values()].sort((a, b) => a[1] - b[1] || a[0] - b[0]);
      expect(visited(withoutRepeats(cellsOf(list)))).toEqual(sorted);
      const { xy } = cellsOf(list);
      expect(visited(withoutRepeats({ xy }))).toEqual(sorted.map(([x, y]) => [x, y, 1]));
    }),
  );
});
