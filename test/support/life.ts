import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { joinCells } from "../../src/analysis/cells/clusters.js";
import { translate } from "../../src/core/cells.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { cellAt } from "../../src/core/seams.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";

export const ruleOf = (text: string) => parseRule(text).rule;

/** RLE bodies, each with the place of its top left corner. */
export const arrange = (...parts: [rle: string, left?: number, top?: number][]) =>
  joinCells(parts.map(([rle, left = 0, top = 0]) => translate(decodeRleBody(rle), left, top)));

export function analyze(start, { rule = "B3/S23", grid = "plane", ...limits } = {}) {
  const analyzer = analyzerFor({ rule: ruleOf(rule), grid: parseGrid(grid) });
  const result = analyzer.run(start, { ...DEFAULT_LIMITS, ...limits }, { census: true });
  return { ...result, census: result.census && Object.fromEntries(result.census) };
}

export const BLOCK = "2o$2o!";
export const BLINKER = "3o!";
/** Flies south-east. */
export const GLIDER = "bo$2bo$3o!";
/** Flies east. */
export const LWSS = "o2bo$4bo$o3bo$b4o!";
export const R_PENTOMINO = "b2o$2o$bo!";
export const PULSAR =
  "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!";
/** Fires south-east. */
export const GOSPER_GUN =
  "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
/** Paul Tooke's three-engine Cordership: period 96, in pieces far apart. Flies north-west. */
export const CORDERSHIP =
  "31b3o24b$32bo25b$32bo2bo22b$32bo2bo22b$33bobo22b$48b2o8b$48b2o8b3$32bo25b$31bobo24b$32bo25b$49bo8b$48bo7b2o$30b4o22b2o$30b2o3bo10bo11b$31bo4bo9bobo9b$33bob2o10bo10b$34bo23b3$42bobob2o10b$25bo16bobo13b$24b3o17bo2bo10b$43bo3bo10b$24b3o16b4o2b2o7b$25b2ob2o14bo5b2o6b$27bo21bo8b3$b3o54b$2bo55b$2bo2bo52b$2bo2bo52b$3bobo52b$18b2o38b$18b2o38b$24bo33b$23b3o32b$2bo19b2ob2o31b$bobo18bobo33b$2bo19bo35b3$4o54b$2o3bo13bo38b$bo4bo11bobo37b$3bob2o11bo39b$4bo15b2o36b$21bo36b$18b3o37b$19b2o37b$16bo41b$16b2o40b$16b2o40b$6b2o6b2o42b$6b2o4b2o44b$12b2obo42b$14b2o42b5$14b2o42b$14b2o!";
/** Dietrich Leithner's gun of period 44, whose ships all swell and shrink in step. */
export const MWSS_GUN =
  "8bo$2b2o3bo2bo2b3o4bo$2bo2b2obobobo4bobobo2b2o$17bo7bo$3bobo7b2o5b2obo$4bo18b2o3$9b2o$9b2o2$29b2o$29bo$27bobo$15bo11b2o$2o12b3o$2o11bo3bo13b2o$13b2ob2o13bo$46bo$45bobo$45bobo$44b2ob2o$13b2ob2o30bo$2o11bo3bo26b2obo$2o12b3o14b2o11b2obobo$15bo7b3o4bo2bo14b2o$24bo6b3o$24b2o6bo$26bo$24bobo$9b2o13bobo$9b2o$30b2o$30bo$4bo18b2o6b3o$3bobo7b2o5b2obo9bo$17bo7bo$2bo2b2obobobo4bobobo2b2o$2b2o3bo2bo2b3o4bo$8bo!";
export const QUEEN_BEE_SHUTTLE = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";

/** The grid's cells that these positions stand for. */
export function layOn(gridText: string, { xy, states }) {
  const grid = parseGrid(gridText);
  const laid = xy.map((_, i) => cellAt(grid, xy[i & ~1], xy[i | 1])[i & 1]);
  return { xy: laid, states };
}
