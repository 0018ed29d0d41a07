import { expect, test } from "vitest";
import { html } from "../../src/report/markup.js";
import { Glossary } from "../../src/report/page/glossary.js";
import { openingOf } from "../../src/report/page/page.js";
import { scratch } from "../support/cli.js";
import { outline, outlineOf } from "./outline.js";
import { readTable, runInto } from "./support.js";

test("a measure that is sampled unevenly is told by its course, not by its mean", async () => {
  const config = { patterns: ["r-pentomino"], observe: { at: [0, 1, 821, 1103] }, series: false };
  const { text } = await outlineOf(await runInto(scratch(), config));
  expect(text).toContain(
    "The population is 5 at generation 0, 6 at generation 1, 319 at generation 821 and 116 at generation 1103.",
  );
});

test("a mean of four whole digits keeps them all", async () => {
  const config = { soup: { size: "32x32", density: 0.99999 }, runs: 2, series: false };
  const { text } = await outline({ ...config, observe: { at: [0, 1] } });
  expect(text).toContain("The mean population is 1024 at generation 0");
});

test("the answer begins with the final density if the description asks for that first", async () => {
  const config = { grid: "torus:16x16", soup: { density: [0.1, 0.4] }, runs: 20, series: false };
  const both = await outline({ ...config, description: "How long do soups take to become ash?" });
  expect(both.answer).toMatch(/^The mean lifespan .* The mean final density/);
  const asked = await outline({ ...config, description: "How dense is the ash?" });
  expect(asked.answer).toMatch(/^The mean final density .* The mean lifespan/);
});

test("the range of the steepest change holds across seeds", async () => {
  const synchrony = [0.5, 0.6, 0.7, { from: 0.8, to: 1, step: 0.02 }];
  const config = { grid: "torus:50x50", soup: {}, synchrony, runs: 12, series: false };
  const observe = { at: { from: 800, to: 1000, step: 20 }, runs: 0 };
  for (const seed of [1, 4, 5]) {
    const { answer } = await outline({ ...config, observe, seed });
    const [, from, to] = /steeply somewhere between synchrony ([\d.]+) and ([\d.]*\d)/.exec(answer);
    // Single steps from 0.83 to 0.91 have each looked the steepest, with one seed or another.
    expect([from > 0.5 && from <= 0.83, to >= 0.91]).toEqual([true, true]);
  }
});

test("a few observed generations stand side by side, and only a range has a mean", async () => {
  const config = { grid: "torus:40x40", soup: { density: 0.5 }, runs: 200, series: false };
  const few = await outline({ ...config, observe: { at: [0, 1] } });
  expect(few.answer).toMatch(
    /^The mean density is 0\.(5|49)\d* at generation 0 and 0\.27\d at generation 1\.$/,
  );
  expect(few.text).toContain("Mean density at generation 0Mean density at generation 1");
  expect(few.text).not.toMatch(/over generations|0\.38\d/);
  const swept = await outline({
    ...config,
    soup: { density: [0.2, 0.5] },
    observe: { at: [0, 1] },
  });
  expect(swept.answer).toMatch(/density at generation 0 is .* density at generation 1 is /);
  const range = await outline({ ...config, observe: { at: { from: 10, to: 20 } } });
  expect(range.answer).toContain("The mean density over generations 10 to 20 is");
});

test("periods are counted for each rule by itself", async () => {
  const dir = await runInto(scratch(), {
    rule: ["life", "B3/S234"],
    grid: "torus:12x12",
    soup: {},
    runs: 60,
  });
  const { plot, text } = await outlineOf(dir);
  const runs = readTable(dir, "runs");
  for (const [id, rule] of Object.entries({ periods: "B3/S23", "periods-2": "B3/S234" })) {
    const still = runs.filter((run) => run.rule === rule && run.period === "1");
    expect([plot(id).x.names[0], plot(id).series[0].points[0].y]).toEqual(["1", still.length]);
  }
  expect(text).not.toContain("commonest period");
});

test.each([
  ["one soup", { soup: {}, runs: 1 }, /^soup:1_0 stabilizes at generation \d+ .* It starts with/],
  [
    "a run that was not kept",
    { patterns: ["acorn"], max_generations: 50, keep: [] },
    /^Outcomes of the 1 run: 100% unsettled/,
  ],
  [
    "patterns that all grow",
    { patterns: ["gosper-gun", "puffer-train"] },
    /^Outcomes of the 2 runs: 100% growing/,
  ],
  [
    "the states of a rule",
    { rule: "B2/S/C3", grid: "torus:8x8", soup: {}, observe: { at: 1, measures: ["states"] } },
    /^The mean number of cells in state 1 at generation 1 is /,
  ],
  [
    "a hunt",
    { soup: { size: ["4x4", "5x5"] }, runs: 20 },
    /^The longest-lived of the 40 runs is run \d+ .* which stabilizes at generation \d+/,
  ],
  [
    "a census",
    { soup: {}, runs: 60, census: true },
    /^The commonest objects left are Bl\w+ \([\d.]+%\), Bl.* The rarest, seen once: \w/,
  ],
  [
    "two rules",
    { rule: ["life", "B3/S234"], grid: "torus:32x32", soup: {}, runs: 60 },
    /^Compared with life \(B3\/S23\), the rule B3\/S234 settles about [3-5][.\d]* times sooner and leaves about 1[4-9] times as many cells\.$/,
  ],
  [
    "two surfaces",
    { grid: ["box:24x24", "torus:24x24"], soup: {}, runs: 200 },
    /^From the same starts, runs last on average \d+ generations longer with torus:24x24 than with box:24x24\./,
  ],
])("the answer to %s", async (_, config, answer) => {
  expect((await outline({ ...config, series: false })).answer).toMatch(answer);
});

test("the answer for families is a table of their longest-lived members, by name", async () => {
  const { text } = await outline({ patterns: ["polyominoes:2..6"], series: false });
  expect(text).toContain(
    "polyominoes:21domino 1 polyominoes:32pre-block 1 polyominoes:45t-tetromino 9 polyominoes:512r-pentomino 1103 polyominoes:635run ",
  );
});

test("collisions are not paired across rules, each of which has its own", async () => {
  const config = { patterns: "collisions:glider+block", rule: ["life", "B38/S23"], series: false };
  const { text, study } = await outline(config);
  expect(study.outcomes.unsettled).toBe(0);
  expect(text).not.toContain("the same starts");
});

test("a term is not explained for text that is hidden", () => {
  const glossary = new Glossary({ groups: [], space: null });
  const hidden = html`<svg><title>ash</title></svg><details class="values">ash</details>`;
  expect(glossary.explain(hidden)).toBeNull();
  const { text } = glossary.explain(html`ash of C1 soups, lambda, xs4_33, avalanches and 451+`);
  const terms = [...text.matchAll(/<dt>(.*?)<\/dt>/g)].map(([, term]) => term);
  expect(terms.sort()).toEqual(["451+", "C1", "ash", "avalanche", "lambda", "soup", "xs4_33"]);
});

test("each term is explained once, where the page first uses it", async () => {
  const config = { grid: "torus:12x12", soup: {}, synchrony: [0.9, 1], runs: 5 };
  const { study } = await outline({ ...config, description: "How much <i>ash</i> is left?" });
  const opening = openingOf(study).text;
  expect(opening).toContain("<h1>How much &lt;i&gt;ash&lt;/i&gt; is left?</h1>");
  const terms = [...opening.matchAll(/<dt>(.*?)<\/dt>/g)].map(([, term]) => term);
  expect(terms).toEqual(
    expect.arrayContaining(["soup", "ash", "lifespan", "B3/S23", "torus:12x12", "synchrony"]),
  );
  expect(terms).not.toContain("lambda");
  expect(new Set(terms).size).toBe(terms.length);
});

test("an avalanche mean has an interval, and an exponent the share of flips that it fits", async () => {
  const config = { grid: "torus:48x48", soup: {}, runs: 60, perturb: { flips: 50 }, keep: [] };
  const dir = await runInto(scratch(), { ...config, series: false });
  const { study, text, answer } = await outlineOf(dir);
  expect(answer).toMatch(
    /^The mean avalanche size is \d+ changed cells \(95% interval \d+ to \d+\)/,
  );
  const sizes = readTable(dir, "avalanches").map(({ size }) => Number(size));
  const { law } = study.avalanches[0].distributions[0];
  expect(sizes.length).toBe(study.groups[0].avalanches);
  expect(law.share).toBe(
    sizes.filter((size) => size >= law.from && size <= law.to).length / sizes.length,
  );
  expect(text).toContain(`${Number((100 * law.share).toFixed(1))}% of the flips`);
});
