import { expect, test } from "vitest";
import { planExperiment } from "../../src/experiment/load.js";
import { planOf, refusal } from "./support.js";

const FINE_RANGE = "soup: {density: {from: 0.00001, to: 1, step: 0.00001}}";
const aliasBomb = Array.from(
  { length: 12 },
  (_, i) => `k${i}: &a${i} [${`${i === 0 ? "x" : `*a${i - 1}`}, `.repeat(9)}]`,
).join("\n");

test("100,000 conditions are planned", async () => {
  const { conditions } = await planOf(FINE_RANGE);
  expect(conditions).toHaveLength(100_000);
  expect(conditions.at(-1)).toMatchObject({ firstRun: 9_999_901, start: { density: 1 } });
});

test.each([
  [
    "one condition more",
    `${FINE_RANGE}\npatterns: glider`,
    "100,001 conditions are past the limit",
  ],
  ["an endless range", "soup: {density: {from: 0, to: 1, step: 1e-300}}", "100,000 conditions"],
  ["too many runs", "soup: {density: [0.1, 0.2]}\nruns: 1e12", "1,000,000,000,000 runs in all"],
  ["too many generations", "soup:\nmax_generations: 1e9", "100,000,000"],
  ["too large a grid", "soup:\ngrid: torus:16385x1", "16,384"],
  ["deep brackets", `rule: ${"[".repeat(50_000)}`, "limit of 32 levels"],
  ["deep dashes", `rule:\n${"- ".repeat(50_000)}`, "limit of 32 levels"],
  ["deep dashes above a key", `rule:\n${"- ".repeat(50_000)}\nruns: 1`, "limit of 32 levels"],
  ["an alias bomb", aliasBomb, "aliases written out"],
  [
    "aliases of a long text",
    `a: &a ${"x".repeat(1e6)}\nb: [*a, *a, *a, *a]`,
    "aliases written out",
  ],
  ["an alias inside itself", "rule: &a [*a]", "inside its own anchor"],
  ["too many values", `rule: [${"a,".repeat(120_000)}]`, "110,000 values"],
  ["too much text", `# ${"x".repeat(5e6)}`, "4,194,304 characters"],
])("%s is refused", async (_, config, cause) => {
  expect(await refusal(config)).toContain(cause);
});

test("a script's object that contains itself is refused", async () => {
  const config = { soup: {} };
  config.soup = config;
  await expect(planExperiment(config)).rejects.toThrow("limit of 32 levels");
});
