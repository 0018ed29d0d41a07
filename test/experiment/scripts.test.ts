import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { localImports } from "../../src/experiment/script-imports.js";
import { call, scratch } from "../support/cli.js";
import { tablesOf } from "../support/results.js";

const PROJECT = {
  "p/configs/a.yaml": "grid: torus:6x6\nsoup: {}\nruns: 3\nobserve: {at: 1, measures: [./m.mjs]}",
  "p/configs/m.mjs": 'export { default } from "../lib/scaled.mjs";',
  "p/lib/scaled.mjs": 'import k from "./k.cjs";\nexport default (world) => k * world.population;',
  "p/lib/k.cjs": "module.exports = 2;",
};

function importsOf(text: string) {
  const dir = scratch({
    "m.js": text,
    "a.js": 'import "./m.js"',
    "b c.json": "{}",
    "d/index.js": 'require("../a")',
    "package.json": '{"imports": {"#a": "./a.js"}}',
    "node_modules/a/index.js": "",
  });
  return localImports(join(dir, "m.js")).map((path) => basename(path));
}

test.each([
  ['import a from "./a.js"', ["a.js"]],
  ["export * from /* why */\n'./a.js?v=2'", ["a.js"]],
  ["await import(`./a.js`)", ["a.js"]],
  ['await import(new URL("a.js", import.meta.url))', ["a.js"]],
  ['import b from "./b%20c.json" with { type: "json" }', ["b c.json"]],
  ['require("./d")', ["index.js", "a.js"]],
  ['import "#a"', ["a.js"]],
  ['import "a"; import "node:fs"; import "./missing.js"', []],
  ['// import "./a.js"\nArray.from("./a.js"); "require(x)"; it.require(x)', []],
])("%s imports %j", (text, files) => {
  expect(importsOf(text)).toEqual(files);
});

test.each(["import(name)", 'require("./" + name)'])("%s is refused", (text) => {
  expect(() => importsOf(text)).toThrow("computed name");
});

test("a change to a file that a script imports makes another experiment", async () => {
  const cwd = join(scratch(PROJECT), "p");
  expect((await call(["run", "configs/a.yaml"], cwd)).status).toBe(0);
  writeFileSync(join(cwd, "lib/k.cjs"), "module.exports = 3;");
  for (const line of [
    "run configs/a.yaml",
    "run configs/a.yaml --set runs=6 --extend",
    "run results/a/manifest.json --allow-scripts --out again",
  ]) {
    expect(await call(line.split(" "), cwd), line).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/k\.cjs, which the script \S*m\.mjs imports, has changed/),
    });
  }
});

test("a moved project is repeated from its manifest", async () => {
  const root = scratch(PROJECT);
  await call(["run", "p/configs/a.yaml", "--out", "p/results/a"], root);
  expect(readFileSync(join(root, "p/results/a/manifest.json"), "utf8")).toContain(
    '"configs/m.mjs"',
  );
  renameSync(join(root, "p"), join(root, "moved"));
  const repeat = (dir, out, ...flags) =>
    call(
      ["run", join(dir, "manifest.json"), "--allow-scripts", "--out", join(root, out), ...flags],
      scratch(),
    );
  expect((await repeat(join(root, "moved/results/a"), "again")).status).toBe(0);
  expect(tablesOf(join(root, "again"))).toEqual(tablesOf(join(root, "moved/results/a")));

  const apart = join(scratch(), "a");
  renameSync(join(root, "moved/results/a"), apart);
  expect((await repeat(apart, "third")).stderr).toContain("--scripts-in");
  expect((await repeat(apart, "third", "--scripts-in", join(root, "moved"))).status).toBe(0);
});
