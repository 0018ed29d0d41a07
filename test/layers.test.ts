import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

const LAYERS = [
  "core",
  "formats",
  "engines",
  "analysis",
  "experiment",
  "store",
  "run",
  "report",
  "api",
  "cli",
];
const layerOf = (path: string) => LAYERS.indexOf(path.split(sep)[0]);

const sources = readdirSync("src", { recursive: true })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => ({ file, text: readFileSync(join("src", file), "utf8") }));

const imports = sources.flatMap(({ file, text }) =>
  [...text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(([, path]) => [
    file,
    join(dirname(file), path),
  ]),
);

test("a folder imports only from those above it", () => {
  const inLayers = imports.filter(([file]) => layerOf(file) >= 0);
  expect(inLayers.length).toBeGreaterThan(100);
  expect(inLayers.filter(([file, imported]) => layerOf(imported) > layerOf(file))).toEqual([]);
});

test("other code imports only the files at the top of engines/", () => {
  const isInEngines = (path: string) => path.startsWith(`engines${sep}`);
  const intoEngines = imports.filter(
    ([file, imported]) => !isInEngines(file) && isInEngines(imported),
  );
  expect(intoEngines.length).toBeGreaterThan(10);
  expect(intoEngines.filter(([, imported]) => dirname(imported) !== "engines")).toEqual([]);
});

test("only the engines, the notations and the rule's own file ask which kind a rule is", () => {
  const asking = sources.filter(({ text }) => /[rR]ule\.kind\b/.test(text)).map(({ file }) => file);
  const allowed = [`engines${sep}`, join("core", "notation"), join("core", "rule")];
  expect(asking).toContain(join("engines", "create-engine.ts"));
  expect(asking.filter((file) => !allowed.some((start) => file.startsWith(start)))).toEqual([]);
});
