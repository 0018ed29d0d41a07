import { expect, test } from "vitest";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { Plane } from "../../src/engines/plane/plane.js";

test("Life's own circuit is right for every neighbourhood, in both rows of a pair", () => {
  const plane = new Plane(parseRule("B3/S23").rule);
  const wrong = [];
  for (const y of [0, 1]) {
    for (let bits = 0; bits < 512; bits++) {
      const alive = [0, 1, 2, 3, 4, 5, 6, 7, 8].filter((i) => (bits >> i) & 1);
      plane.load({
        xy: Int32Array.from(alive.flatMap((i) => [(i % 3) - 1, y + Math.floor(i / 3) - 1])),
      });
      plane.step();
      const lives = alive.length === 3 || (alive.length === 4 && alive.includes(4));
      if (plane.has(0, y) !== lives) wrong.push([y, bits]);
    }
  }
  expect(wrong).toEqual([]);
});
