// Scripts go through the built files, so that Node loads them as it does for a user.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ROOT, scratch } from "../support/cli.js";

const built = (path: string) => JSON.stringify(pathToFileURL(join(ROOT, "dist", path)));

const DRIVER = `
  import { Observer } from ${built("analysis/observation/observer.js")};
  import { readPlaced } from ${built("formats/sources/placed.js")};
  import { loadScript } from ${built("run/world/script.js")};
  const grid = { kind: "torus", width: 8, height: 6 };
  const [blinker] = await readPlaced(["blinker"], { rule: null, grid }, 0);
  const verdict = { outcome: "oscillating", lifespan: 0, period: 2, ships: null };
  const results = {};
  for (const path of process.argv.slice(2)) {
    try {
      const observer = new Observer(blinker, [await loadScript(path)]);
      observer.begin({ start: blinker.cells, verdict });
      results[path] = [0, 1, 7].map((generation) => observer.at(generation)[0]);
    } catch (error) {
      results[path] = error.name + ": " + error.message;
    }
  }
  console.log(JSON.stringify(results));`;

/** Each script's values for a blinker at generations 0, 1 and 7, or its error. */
function resultsOf(scripts: Record<string, string>, files = {}, paths = Object.keys(scripts)) {
  const cwd = scratch({ ...scripts, ...files, "driver.mjs": DRIVER });
  const { stdout, stderr } = spawnSync(process.execPath, ["driver.mjs", ...paths], { cwd });
  expect(stdout.length, `${stderr}`).toBeGreaterThan(0);
  return JSON.parse(`${stdout}`);
}

test("a script reads the world of each generation, and cannot change the run", () => {
  expect(
    resultsOf({
      "generation.mjs": "export default (world) => world.generation / 2 || null",
      "wrapped.js": "module.exports = (world) => world.get(-5, 3) + world.width",
      "scribble.mjs": "export default (world) => world.cells().fill(0) && world.cells()[1]",
      "ahead.mjs": "export default (world) => world.clone().set(0, 0, 1).step(2).generation",
      "period.mjs": "export default (world) => world.analyze().period",
    }),
  ).toEqual({
    "generation.mjs": [null, 0.5, 3.5],
    "wrapped.js": [9, 8, 8],
    "scribble.mjs": [3, 2, 2],
    "ahead.mjs": [2, 3, 9],
    "period.mjs": [2, 2, 2],
  });
});

test("a script's fault is told with its file, line and generation", () => {
  const faults = {
    "throws.mjs": [
      "export default (w) => {\n  if (w.generation < 7) return 1;\n  return w.no.such;\n};",
      /throws\.mjs:3: at generation 7, it threw TypeError: Cannot read/,
    ],
    "old.js": ["module.exports = () => {\n  throw new Error('no');\n};", /old\.js:2: .*Error: no$/],
    "text.mjs": ["\nexport default () => { throw 'no'; };", /text\.mjs:2: .* threw "no"/],
    "nan.mjs": ["//\r\n\r\nexport default () =>\r\n  0 / 0;", /nan\.mjs:3: .* 0, it returned NaN/],
    "none.mjs": ["function f() {}\nexport default f;", /none\.mjs:1: .*returned undefined/],
    "truth.mjs": ["export default () => true;", /returned true\./],
    "async.mjs": ["export default async () => { throw 1; };", /returned a Promise/],
    "steps.mjs": ["export default (w) =>\n  w.step();", /steps\.mjs:2: .*read-only/],
    "sets.mjs": ["export default (w) => w.set(0, 0, 1);", /sets\.mjs:1: .*read-only/],
    "half.mjs": ["export default (w) => w.get(0.5, 0);", /half\.mjs:1: .*whole numbers/],
    "syntax.mjs": ["//\nexport default (w) => 1 +* 2;", /syntax\.mjs:2: .*SyntaxError/],
    "early.mjs": ["\n\nnull.x;", /early\.mjs:3: it could not be loaded: TypeError/],
    "named.mjs": ["export const f = () => 1;", /named\.mjs: its default export is undefined/],
    "cjs/a.js": ["export default () => 1;", /a\.js:1: .*\.mjs/],
  };
  const scripts = Object.fromEntries(Object.entries(faults).map(([path, [text]]) => [path, text]));
  const results = resultsOf(scripts, { "cjs/package.json": '{"type": "commonjs"}' });
  for (const [path, [, message]] of Object.entries(faults)) {
    expect(results[path]).toMatch(/^InputError: /);
    expect(results[path]).toMatch(message);
  }
});
