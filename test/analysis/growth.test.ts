import { expect, test } from "vitest";
import { analyze, arrange, BLOCK, GOSPER_GUN, MWSS_GUN, PULSAR } from "../support/life.js";

test.each([
  ["the Gosper gun", arrange([GOSPER_GUN]), 30],
  ["a gun whose ships swell in step", arrange([MWSS_GUN]), 44],
  ["a gun beside a pulsar", arrange([MWSS_GUN], [PULSAR, 100, 100]), 132],
  ["a gun whose stream misses a far block", arrange([GOSPER_GUN], [BLOCK, 1500, 1000]), 30],
])("%s is growing, and stops early", (_, start, period) => {
  const { verdict, census } = analyze(start);
  expect(verdict).toMatchObject({ outcome: "growing", period });
  expect(verdict.stoppedAt).toBeLessThan(25_000);
  expect(census).toBeNull();
});

test("a gun whose stream will meet an eater is never growing, however far that is", () => {
  const eaten = (distance: number) =>
    arrange([GOSPER_GUN], ["2o$obo$2bo$2b2o!", 14 + distance, distance]);
  expect(analyze(eaten(500)).verdict).toMatchObject({ lifespan: 1955, period: 30 });
  expect(analyze(eaten(3500)).verdict).toMatchObject({ lifespan: 1955 + 4 * 3000, period: 30 });
  expect(analyze(eaten(900_000), { maxGenerations: 5000 }).verdict.outcome).toBe("unsettled");
});

test("an exploding rule stops at the first generation above max_population", () => {
  const { verdict, populations } = analyze(arrange(["2o$o!"]), {
    rule: "B2/S",
    maxPopulation: 5000,
  });
  expect(verdict).toEqual({
    outcome: "unsettled",
    limit: "max_population",
    stoppedAt: populations.findIndex((population) => population > 5000),
  });
});
