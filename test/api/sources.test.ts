import { join } from "node:path";
import { expect, test } from "vitest";
import {
  analyzePattern,
  createWorld,
  InputError,
  readPattern,
  runExperiment,
} from "../../src/index.js";
import { call, scratch } from "../support/cli.js";
import { listOf } from "../support/pool.js";

const xyOf = (world) => [...world.cells()];
const statesOf = (world) =>
  Array.from({ length: world.width * world.height }, (_, i) =>
    world.get(i % world.width, Math.floor(i / world.width)),
  );
const run = (config) => runExperiment(config, { out: join(scratch(), "out"), workers: 1 });

test.each(["plane", "torus:9x8", "box:40x7", "sphere:9"])("cells stay put on %s", async (grid) => {
  const flat = [4, 1, 0, 2, 5, 6];
  const pairs = [flat.slice(4), flat.slice(0, 2), Int16Array.of(0, 2), flat.slice(4)];
  for (const cells of [flat, pairs, Uint8Array.from(flat), Float64Array.from(flat)]) {
    const world = await createWorld({ cells }, { grid });
    expect([xyOf(world), world.population, world.get(5, 6)]).toEqual([flat, 3, 1]);
  }
  const empty = await createWorld({ cells: [] }, { grid });
  expect([empty.population, empty.analyze().outcome]).toEqual([0, "extinct"]);
  expect(xyOf(empty.set(1, 2, 1))).toEqual([1, 2]);
});

test("cells may be negative on the plane, and a bare grid fits around them", async () => {
  const cells = [-7, -3, -6, -3, -5, -3];
  expect(xyOf(await createWorld({ cells }))).toEqual(cells);
  const fitted = await createWorld({ cells }, { grid: "box", margin: 1 });
  expect([fitted.grid, xyOf(fitted)]).toEqual(["box:5x3", [1, 1, 2, 1, 3, 1]]);
});

test("rows lie as a picture of their size does", async () => {
  const rows = [[0, 0, 0, 0], Uint8Array.of(1, 1, 0, 0), [false, true, false, false]];
  for (const grid of ["plane", "torus", "box:9x8", "klein:4x3"]) {
    const picture = await createWorld({ text: "....\nOO..\n.O..\n" }, { grid });
    expect((await createWorld({ rows }, { grid })).rle()).toBe(picture.rle());
  }
  expect(await readPattern({ rows })).toMatchObject({ width: 4, height: 3, population: 3 });
  expect((await createWorld({ rows: [] })).population).toBe(0);
});

test.each([
  ["life", 2],
  ["345/2/4", 4],
  ["R2,C3,M0,S3..8,B4..6,NM", 3],
])("rows, array() and cells() give each other back in %s", async (rule, states) => {
  const options = { rule, grid: "torus:37x5" };
  const rows = Array.from({ length: 5 }, (_, y) =>
    Array.from({ length: 37 }, (_, x) => ((x * x + 3 * y * x + y) % 7) % states),
  );
  const world = await createWorld({ rows }, options);
  expect(world.array()).toEqual(Uint8Array.from(rows.flat()));
  expect(world.array().buffer.byteLength).toBe(37 * 5);
  expect([...world.step(2).array()]).toEqual(statesOf(world));
  expect([...world.set(36, 4, states - 1).array()]).toEqual(statesOf(world));
  expect((await createWorld({ cells: world.cells() }, options)).array()).toEqual(world.array());
  expect((await createWorld(world)).array()).toEqual(world.array());
});

test("a World as a source brings its setting, place and limits, unless options replace them", async () => {
  const world = (await createWorld("r-pentomino", { rule: "B38/S23", maxGenerations: 3 })).step(2);
  expect(await analyzePattern(world)).toEqual(world.analyze());
  const copy = await createWorld(world);
  expect([copy.generation, copy.rule, xyOf(copy)]).toEqual([2, "B38/S23", xyOf(world)]);
  const other = await analyzePattern(world, { rule: "life", maxGenerations: 2000 });
  expect(other.lifespan).toBe(1101);

  const boxed = await createWorld({ cells: [0, 0] }, { grid: "box:4x4" });
  (await readPattern(boxed)).cells.fill(1);
  expect(xyOf(await createWorld(boxed, { grid: "box:8x8" }))).toEqual([2, 2]);
  await expect(async () => world.array()).rejects.toThrow("array needs a bounded grid");
});

test("a World keeps its random updates as a source", async () => {
  const config = { grid: "torus:12x12", soup: {}, runs: 1, noise: 0.01, max_generations: 40 };
  const world = (await (await run(config)).world(1)).step(5);
  expect(await analyzePattern(world)).toEqual(world.analyze());
  expect((await createWorld(world)).step(9).array()).toEqual(world.step(9).array());
});

test("a World keeps its generation as a source only in its own setting", async () => {
  const [rule, maxGenerations] = ["B013/S2", 4];
  const flashing = (await createWorld("soup:6x6/a", { rule })).step();
  expect((await createWorld(flashing)).step().population).toBe(20);
  await expect(createWorld(flashing, { grid: "torus:20x20" })).rejects.toThrow("odd generation");
  const glider = (await createWorld("glider")).step();
  expect((await analyzePattern(glider, { rule, maxGenerations })).series).toEqual([5, 8, 1, 1, 0]);
});

test("a measure's script can call array()", async () => {
  const script = "export default (w) => w.array().reduce((n, s, i) => n + s * (i + 1), 0)";
  const measure = join(scratch({ "sum.mjs": script }), "sum.mjs");
  const observe = { at: [0, 3], measures: [measure] };
  const results = await run({ rule: "345/2/4", grid: "torus:35x6", soup: {}, runs: 1, observe });
  const last = (await listOf(results.rows("observations"))).at(-1);
  const states = statesOf((await results.world(1)).step(3));
  expect(last.sum).toBe(states.reduce((sum, state, i) => sum + state * (i + 1), 0));
});

test.each([
  [{}, "needs exactly one of text, cells and rows"],
  [{ cells: [], rows: [] }, "needs exactly one of text, cells and rows"],
  [{ cell: [] }, 'Did you mean "cells"?'],
  [[[0, 0]], "{ cells }, { rows } or a World, not an array"],
  [{ cells: "0,0" }, 'cells takes a list of [x, y] pairs, or of x, y, x, y, not "0,0".'],
  [{ cells: [1, 2, 3] }, "cells has 3 numbers, so its last x has no y."],
  [{ cells: [[1, 2, 3]] }, "cells[0] takes a pair [x, y], not an array of 3."],
  [{ cells: [[1, 2], 3] }, "cells[1] takes a pair [x, y], not 3."],
  [{ cells: [[1, 0.5]] }, "cells[0][1] takes a whole number from"],
  [{ cells: [0, 2 ** 32] }, "cells[1] takes a whole number from"],
  [{ cells: [0, -1] }, "(0, -1) is outside torus:4x4, whose cells are (0, 0) to (3, 3)."],
  [{ cells: Object.assign([0, 0], { states: [] }) }, "cells.states takes a list of 1 state"],
  [{ cells: Object.assign([0, 0, 0, 0], { states: [1, 2] }) }, "lists a cell twice"],
  [{ rows: [0, 1] }, "rows[0] takes a list of states, such as [0, 1, 0], not 0."],
  [{ rows: ["010"] }, 'rows[0] takes a list of states, such as [0, 1, 0], not "010".'],
  [{ rows: [[0, 1], [1]] }, "rows[1] takes 2 states, as many as rows[0] has, not an array of 1."],
  [{ rows: [[1, null]] }, "rows[0][1] takes a whole number from 0 to 255, not null."],
  [{ rows: [[2]] }, "it has cells of state 2, but rule B3/S23 has only 2 states"],
  [{ rows: [[1, 1, 1, 1, 1]] }, "does not fit on torus:4x4"],
])("a bad source is refused: %j", async (source, message) => {
  const error = await createWorld(source, { grid: "torus:4x4" }).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("find gives the runs that the command lists", async () => {
  const results = await run({ grid: "torus:16x16", soup: {}, runs: 60 });
  const query = { where: ["lifespan>=50"], has: "blinker", by: "lifespan", top: 3 };
  const flags = Object.entries(query).flatMap(([key, value]) => [`--${key}`, `${value}`]);
  const lines = (await call(["find", results.dir, ...flags])).stdout.trim().split("\n");
  const rows = await listOf(results.find(query));
  expect(rows).toHaveLength(3);
  expect(rows.map(({ run }) => run)).toEqual(
    lines.slice(1).map((line) => Number.parseInt(line, 10)),
  );
  const all = await listOf(results.rows("runs"));
  expect(await listOf(results.find())).toEqual(all);
  expect(await listOf(results.find({ where: "run=7" }))).toEqual([all[6]]);
  expect(() => results.find({ where: ["lifespam>5"] })).toThrow(/^where "lifespam>5": /);
  expect(() => results.find({ by: "outcome" })).toThrow(/^by: outcome holds text/);
  expect(() => results.find({ where: { run: 1 } })).toThrow("where takes a test such as");
});
