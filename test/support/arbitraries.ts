import fc from "fast-check";
import { ruleOf, totalisticRule } from "../../src/core/rule.js";

const counts = fc.subarray([0, 1, 2, 3, 4, 5, 6, 7, 8]);

export const totalisticRules = fc.tuple(counts, counts).map(([b, s]) => totalisticRule(b, s));

/** A small generator for bulk randomness, which fast-check would spend its time shrinking. */
export function randomFrom(seed: number) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0) / 2 ** 32;
  };
}

/** Any table at all, as a MAP rule has it. */
export const tableRules = fc.integer().map((seed) => {
  const random = randomFrom(seed);
  const share = random();
  return ruleOf(
    `table ${seed}`,
    Uint8Array.from({ length: 512 }, () => +(random() < share)),
  );
});

export const anyRules = fc.oneof({ weight: 3, arbitrary: totalisticRules }, tableRules);

export const planeRules = anyRules.map(({ name, table }) =>
  ruleOf(`${name} without B0`, table.with(0, 0)),
);

export function randomCells(seed: number, { left = 0, top = 0, width, height }, density = 0.4) {
  const random = randomFrom(seed);
  const pairs: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) if (random() < density) pairs.push(left + x, top + y);
  }
  return { xy: Int32Array.from(pairs) };
}
