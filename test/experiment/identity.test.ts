import { expect, test } from "vitest";
import { describeDifference } from "../../src/experiment/identity.js";
import { planOf } from "./support.js";

const CONFIG = 'grid: box:9x9\nsoup: {density: 0.3}\npatterns: [{name: p, rle: "3o!"}]';

test("name, expectations and the order of keys are no part of an experiment", async () => {
  const plan = await planOf(CONFIG);
  const other = await planOf(`${CONFIG}\nname: other\nexpect: [{period: 2}]`);
  const reordered = Object.fromEntries(Object.entries(other).reverse());
  expect(describeDifference(plan, JSON.parse(JSON.stringify(reordered)))).toBeNull();
  expect(describeDifference(plan, other)).toBeNull();
});

test.each([
  ["seed=2", "seed was 1 and is now 2"],
  ["max_generations=50", "max_generations was 100000 and is now 50"],
  ["max_population=50", "max_population was the default and is now 50"],
  ["series=false", "series was {runs: 10, every: 1} and is now false"],
  ["census=true", "census was false and is now true"],
  ["runs=5", "runs in condition 2 was 100 and is now 5"],
  ["soup.density=0.4", "density in condition 2 was 0.3 and is now 0.4"],
  ["rule=[life, seeds]", "the number of conditions was 2 and is now 4"],
  ["patterns.0.rle=obo!", "the cells of the pattern p have changed"],
  ["patterns.0.rle=2b3o!", "the pattern's position in condition 1 was (3, 4) and is now (4, 4)"],
])("%s makes another experiment", async (override, difference) => {
  const [before, after] = [await planOf(CONFIG), await planOf(CONFIG, { set: [override] })];
  expect(describeDifference(before, after)).toBe(difference);
});

test("a pattern's dead borders make another experiment only if damage is observed", async () => {
  const differenceWith = async (measure) => {
    const plan = (width) =>
      planOf(
        `patterns: [{name: p, cells: [OOO${".".repeat(width)}]}]\nobserve: {at: 1, measures: ${measure}}`,
      );
    return describeDifference(await plan(0), await plan(2));
  };
  expect(await differenceWith("births")).toBeNull();
  expect(await differenceWith("damage")).toMatch(/^the pattern's (frame|position)/);
});

test("observing does not shorten the limit of runs that must settle to be perturbed", async () => {
  const config = "grid: torus:16x16\nsoup: {}\nobserve: {at: 5}";
  expect((await planOf(config)).limits.maxGenerations).toBe(5);
  expect((await planOf(`${config}\nperturb: {flips: 1}`)).limits.maxGenerations).toBe(100_000);
});
