import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf, sortCells } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { checkSoup, makeSoup, STANDARD_SOUP } from "../../src/core/soup.js";
import { shapeOf } from "../support/patterns.js";

const soup = (id, width, height, density) =>
  cellsOf(makeSoup(id, { width, height, density, symmetry: "C1" }, PLANE));

/** The generator as docs/reference/definitions.md states it, a cell at a time. */
function documentedSoup(id, width, height, density) {
  const digest = createHash("sha256").update(id).digest();
  const s = Uint32Array.from(
    [0, 4, 8, 12],
    (i) => digest.readInt32BE(i) ^ digest.readInt32BE(i + 16),
  );
  const rotl = (x, k) => ((x << k) | (x >>> (32 - k))) >>> 0;
  const draw = () => {
    const result = (rotl(s[1] * 5, 7) * 9) >>> 0;
    const t = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= t;
    s[3] = rotl(s[3], 11);
    return result;
  };
  const digits = Math.round(density * 2 ** 32)
    .toString(2)
    .padStart(32, "0")
    .replace(/0+$/, "");
  const cells = [];
  for (let y = 0; y < height; y++) {
    for (let left = 0; left < width; left += 32) {
      let undecided = [...Array(Math.min(32, width - left)).keys()];
      for (const digit of digits) {
        if (undecided.length === 0) break;
        const word = draw();
        const bit = (k) => String((word >>> k) & 1);
        for (const k of undecided) if (bit(k) < digit) cells.push(left + k, y);
        undecided = undecided.filter((k) => bit(k) === digit);
      }
    }
  }
  return sortCells({ xy: Int32Array.from(cells) });
}

test("the standard soup is apgsearch's", () => {
  expect(shapeOf(soup("demo_0", 16, 16, 0.5))).toBe(
    "4ob3o2bo2bobo$b2o3bo3bobobo$2bo3bob3obobo$bo2bobob2o2b2o$3obobobob3o$o6bo4b3o$" +
      "2o2bo3bob2obobo$3o3bob2o3b2o$o3b3o2b2obo$2o4b2o3b2obo$bob5o2b3o2bo$o2bo2bo3bobob2o$" +
      "3b3obo$bo4bobob2ob2o$5b8obo$2bo8b3obo!",
  );
});

// Published results rest on these values: if this fails, mend the generator and not the test.
test("the generator never changes", () => {
  expect(shapeOf(soup("demo_0", 8, 4, 0.375))).toBe("o3b3o$4o3bo$b4obo$bobo2bo!");
  const large = shapeOf(soup("größe_7", 65, 25, 0.3));
  expect(createHash("sha256").update(large).digest("hex").slice(0, 16)).toBe("51073cb9312bff79");
});

test("the generator is the documented one", () => {
  const side = fc.integer({ min: 1, max: 70 });
  const density = fc.integer({ min: 0, max: 999 }).map((n) => n / 1000);
  fc.assert(
    fc.property(fc.string(), side, side, density, (...soupOf) => {
      fc.pre(soupOf.slice(1).join() !== "16,16,0.5");
      expect(soup(...soupOf).xy.join()).toBe(documentedSoup(...soupOf).xy.join());
    }),
  );
});

test.each([0, 0.001, 0.2, 0.375, 0.5, 0.9, 1])("a share of %f of the cells is alive", (density) => {
  const area = 333 * 300;
  const error = Math.abs(soup("share", 333, 300, density).xy.length / 2 - density * area);
  expect(error).toBeLessThanOrEqual(4 * Math.sqrt(area * density * (1 - density)));
});

test("a soup is the same on every grid, and centred on it", () => {
  const onTorus = makeSoup("a", STANDARD_SOUP, { kind: "torus", width: 65, height: 20 });
  expect(onTorus).toEqual({ ...makeSoup("a", STANDARD_SOUP, PLANE), left: 24, top: 2 });
});

test("a soup that does not fit is refused", () => {
  const box = { kind: "box", width: 30, height: 40 };
  expect(() => checkSoup({ ...STANDARD_SOUP, symmetry: "C2_1" }, box)).toThrow("spans 31x31");
  const huge = { ...STANDARD_SOUP, width: 16384, height: 16384 };
  expect(() => checkSoup(huge, PLANE)).toThrow("limit of 10,000,000 live cells");
});
