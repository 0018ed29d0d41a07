import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { joinCells } from "../../src/analysis/cells/clusters.js";
import { translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { makeSoup, STANDARD_SOUP } from "../../src/core/soup.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { PUFFER_P60 } from "../support/finds.js";
import { analyze, arrange, GOSPER_GUN, MWSS_GUN, PULSAR } from "../support/life.js";

// Every code is the one that apgsearch 5.2 gives.
const GOSPER = {
  apgcode: "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03",
  kind: "gun",
  period: 30,
  velocity: null,
};
const soup = (id) => makeSoup(id, STANDARD_SOUP, PLANE);

test.each(["rare_15873", "rare_23803"])("soup %s makes a switch engine of period 288", (id) => {
  expect(analyze(soup(id)).growth).toEqual([
    {
      apgcode: "yl144_1_16_afb5f3db909e60548f086e22ee3353ac",
      kind: "puffer",
      period: 288,
      velocity: "24c/288 diagonal",
    },
  ]);
});

test("puffers of other rules have their codes and periods", () => {
  expect(analyze(soup("grow_173"), { rule: "B368/S245" }).growth).toEqual([
    {
      apgcode: "yl170_1_8_4a9d539b04cbe36bc88b71b4c04b0035",
      kind: "puffer",
      period: 170,
      velocity: "13c/170 orthogonal",
    },
  ]);
  expect(analyze(arrange([PUFFER_P60.rle]), { rule: PUFFER_P60.rule }).growth).toMatchObject([
    { kind: "puffer", period: 60 },
  ]);
});

test("each source is named by itself, whatever else is on the plane", () => {
  const start = arrange([GOSPER_GUN], [GOSPER_GUN, 0, 60], [MWSS_GUN, -90, 150], [PULSAR, -60, 0]);
  const { verdict, growth } = analyze(start);
  expect(verdict.period).toBe(660);
  expect(growth).toEqual([GOSPER, GOSPER, ...analyze(arrange([MWSS_GUN])).growth]);
  expect(growth[2]).toMatchObject({ kind: "gun", period: 44 });
});

// From the Life Lexicon: a Simkin gun, with a snake that turns every other glider into a boat.
const GUN_WITH_BOAT_BIT =
  "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo5$24bob2o$24b2obo!";

test.each([0, 60, 120, 180])(
  "a gun's period counts a boat that comes and goes: phase %i",
  (phase) => {
    const engine = createEngine({ rule: LIFE, grid: PLANE });
    engine.load(arrange([GUN_WITH_BOAT_BIT]));
    engine.advance(phase);
    expect(analyze(engine.cells()).growth).toMatchObject([
      { apgcode: "yl240_1_10_2b27ce5a78dc36e6fc755ed53c470def", kind: "gun", period: 240 },
    ]);
  },
);

test("two boats that take turns to appear do not make a gun look like a puffer", () => {
  const gun = arrange([GUN_WITH_BOAT_BIT]);
  const engine = createEngine({ rule: LIFE, grid: PLANE });
  engine.load(gun);
  engine.advance(120);
  const pair = joinCells([gun, translate(engine.cells(), 34, 11)]);
  expect(analyze(pair).growth).toMatchObject([{ kind: "gun", period: 240 }]);
});

const GOLLY = "/usr/share/golly/Patterns/Life";

// The periods are those in the files' comments.
test.skipIf(!existsSync(GOLLY)).each([
  ["Guns/gun-p165mwss.rle", { kind: "gun", period: 165 }],
  ["Rakes/forward-LWSS-rake-p90.rle", { kind: "puffer", velocity: "30c/90 orthogonal" }],
])("%s, which holds ships of its own, has its true period", (file, source) => {
  const { cells } = parsePattern(readFileSync(join(GOLLY, file), "utf8"), file);
  expect(analyze(cells).growth).toMatchObject([source]);
});

test("a gun whose stream is eaten is no source, and without the census there are none", () => {
  const start = arrange([GOSPER_GUN], ["2o$obo$2bo$2b2o!", 64, 50], [GOSPER_GUN, 0, 60]);
  expect(analyze(start).growth).toEqual([GOSPER]);
  const analyzer = analyzerFor({ rule: LIFE, grid: PLANE });
  expect(analyzer.run(start, DEFAULT_LIMITS, { census: false }).growth).toBeNull();
});
