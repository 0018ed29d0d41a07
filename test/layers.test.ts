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

test("a folder imports only from those above it", () => {
  const imports = readdirSync("src", { recursive: true })
    .filter((file) => file.endsWith(".ts") && layerOf(file) >= 0)
    .flatMap((file) =>
      [...readFileSync(join("src", file), "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g)].map(
        ([, path]) => [file, join(dirname(file), path)],
      ),
    );
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter(([file, imported]) => layerOf(imported) > layerOf(file))).toEqual([]);
});
