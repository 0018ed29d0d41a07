import { expect, test } from "vitest";
import { outline } from "./outline.js";

const GLIDERS = { patterns: "collisions:glider+glider", census: true, series: false };

test("the catalogue of two gliders has the Life Lexicon's counts, and each result's RLE", async () => {
  const { answer, text } = await outline(GLIDERS);
  expect(answer).toContain(
    "Of the 71 collisions, 28 leave nothing and 43 leave 21 different sets of objects.",
  );
  for (const card of ["Nothing ?28", "Block ?6", "4 × Beehive ?5", "Pond ?2", "Eater 1 ?1"]) {
    expect(text).toMatch(new RegExp(`${card} of 71 collisions`));
  }
  expect(text).toContain("2o$b2o$o3b2o$4bobo$4bo!");
});

test("under keep, the catalogue says that it covers only the kept members", async () => {
  const { answer } = await outline({ ...GLIDERS, keep: { outcome: "moving" } });
  expect(answer).toContain("Of the 2 kept collisions, 2 leave 1 set of objects.");
});

test("a large catalogue shows its commonest and its smallest results", async () => {
  const blocks = [1, 2, 3].map((i) => ({ pattern: "block", at: [10 * i, 0] }));
  const parts = [
    ...blocks,
    {
      pattern: "pi-heptomino",
      at: [
        { from: 1, to: 36 },
        { from: -8, to: 8 },
      ],
    },
  ];
  const { study, text } = await outline({
    ...GLIDERS,
    patterns: { name: "p", parts },
    max_generations: 400,
  });
  const [{ entries }] = study.catalogues;
  expect(entries.reduce((sum, { members }) => sum + members, 0)).toBe(36 * 17);
  expect(text).toContain(`the commonest and the smallest of ${entries.length} results`);
  expect(text.match(/\d+ of 612 members/g)).toHaveLength(120);
  expect(text).toMatch(/\d+ do not settle within the limit/);
});
