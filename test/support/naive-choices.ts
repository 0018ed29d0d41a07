// The generator of random updates, a cell at a time, as docs/reference/definitions.md states it.
import { hash } from "node:crypto";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { keyOf, naiveStep, type World } from "./naive.js";

function sfc32(a: number, b: number, c: number) {
  let counter = 0;
  return () => {
    const result = (a + b + counter++) >>> 0;
    [a, b, c] = [b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + result) | 0];
    return result;
  };
}

function fmix32(word: number) {
  const first = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

function drawMask(chance: number, bits: number, lanes, darts) {
  const q = Math.min(chance, 1 - chance);
  const leading = Math.floor(64 * q);
  const digits = [...leading.toString(2).padStart(6, "0").replace(/0+$/, "")];
  const mask = new Uint8Array(bits);
  for (let word = 0; word < bits / 32; word++) {
    const drawn = digits.reduceRight((bits, digit, i) => {
      const draw = lanes[(word % 4) + (i % 2 ? 0 : 4)]();
      return digit === "1" ? bits | draw : bits & draw;
    }, 0);
    for (let bit = 0; bit < 32; bit++) mask[32 * word + bit] = (drawn >>> bit) & 1;
  }
  const rest = (q - leading / 64) / (1 - leading / 64);
  let board = Math.min(65_536, 2 ** Math.ceil(Math.log2(bits)));
  while (-board * Math.log1p(-rest) > 512) board /= 2;
  const mean = -board * Math.log1p(-rest);
  for (let first = 0; rest > 0 && first < bits; first += board) {
    const luck = darts();
    let exactly = Math.exp(-mean);
    for (let n = 1, atMost = exactly; luck > Math.floor(atMost * 2 ** 32); n++) {
      mask[first + (darts() % board)] = 1;
      exactly *= mean / n;
      atMost += exactly;
    }
  }
  return mask.map((bit) => (chance > 0.5 ? 1 - bit : bit));
}

export function naiveRandomStep(world: World, { rule, grid, chances }, id, generation: number) {
  const key = hash("sha512", `updates:${id}`, "buffer");
  const s = (i: number) =>
    fmix32(key.readInt32LE(4 * (i % 16)) + Math.imul(2 * generation + (i >> 4), 0x9e3779b9));
  const lanes = [0, 1, 2, 3, 16, 17, 18, 19].map((i) => sfc32(s(i), s(i + 4), s(i + 8)));
  const darts = sfc32(s(12), s(13), s(14));
  const [columns, rows] = [Math.ceil(grid.width / 32), Math.ceil(grid.height / 4)];
  const updated = drawMask(chances.synchrony, 128 * columns * rows, lanes, darts);
  const flipped = drawMask(chances.noise, 128 * columns * rows, lanes, darts);
  const byCounts = (chances.byCounts ?? []).map(({ cells, chance }) => ({
    selected: naiveStep(world, parseRule(cells).rule, grid),
    alive: drawMask(chance, 128 * columns * rows, lanes, darts),
  }));

  const byRule = naiveStep(world, rule, grid);
  const next: World = new Set();
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const vector = (x % columns) * rows + (y % rows);
      const bit = 128 * vector + 32 * Math.floor(y / rows) + Math.floor(x / columns);
      const key = keyOf(x, y);
      const ruled =
        byCounts.find(({ selected }) => selected.has(key))?.alive[bit] ?? +byRule.has(key);
      if ((updated[bit] ? ruled : +world.has(key)) !== flipped[bit]) next.add(key);
    }
  }
  return next;
}
