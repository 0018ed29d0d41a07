import { expect, test } from "vitest";
import { Moments } from "../../src/store/tables/moments.js";

test.each([3, 20_000])("totals in %i slots come back from JSON as they were", (slots) => {
  const moments = new Moments(slots + 1);
  for (const value of [7, -2, 0.1, 2 ** 40]) moments.addAny(slots - 1, value);
  moments.add(0, 5);
  const restored = Moments.restore(JSON.parse(JSON.stringify(moments.save(slots))));
  expect(restored.slots).toBe(slots);
  for (const slot of [0, 1, slots - 1]) expect(restored.read(slot)).toEqual(moments.read(slot));
});

test("many totals are saved in a few bytes each, and merge at any size of number", () => {
  const values = [0, 126, 127, 16_383, 2 ** 31 - 2, 2 ** 31 - 1, 2 ** 32, -1, 0.5];
  const [moments, twice] = [new Moments(20_000), new Moments(20_000)];
  for (let slot = 0; slot < moments.slots; slot++) {
    for (const each of [moments, twice, twice]) each.addAny(slot, values[slot] ?? 1000);
  }
  const text = JSON.stringify(moments.save());
  expect(text.length).toBeLessThan(16 * moments.slots);
  moments.mergeSaved(JSON.parse(text));
  expect(moments.save()).toEqual(twice.save());
  expect(values.map((_, slot) => moments.read(slot).max)).toEqual(values);
});
