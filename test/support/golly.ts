import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createEngine } from "../../src/engines/create-engine.js";
import { scratch } from "./cli.js";

export const HAS_BGOLLY = spawnSync("bgolly").error === undefined;

/** The macrocell file, which keeps coordinates, that bgolly writes after running a pattern. */
export function evolveInGolly(pattern: string, generations: number, algorithm = "HashLife") {
  const folder = scratch({ "in.rle": pattern });
  const [input, output] = [join(folder, "in.rle"), join(folder, "out.mc")];
  spawnSync("bgolly", ["-q", "-q", "-a", algorithm, "-m", `${generations}`, "-o", output, input]);
  return readFileSync(output, "utf8");
}

export function populationInGolly(pattern: string, algorithm = "HashLife") {
  const path = join(scratch({ "in.rle": pattern }), "in.rle");
  const { stdout } = spawnSync("bgolly", ["-a", algorithm, "-m", "0", path], { encoding: "utf8" });
  return Number(stdout.trim().split(": ").at(-1).replaceAll(",", ""));
}

/** The populations of a file's generations in bgolly, and the last generation as a macrocell file. */
export function runInGolly(path: string, generations: number, algorithm: string, rules = ".") {
  const output = join(scratch(), "out.mc");
  const options = ["-a", algorithm, "-s", `${rules}/`, "-m", `${generations}`];
  const { stdout } = spawnSync("bgolly", [...options, "-i", "1", path], { encoding: "utf8" });
  const lines = stdout.matchAll(/^[\d,]+: ([\d,]+)/gm);
  return {
    populations: [...lines].map(([, count]) => Number(count.replaceAll(",", ""))),
    last() {
      spawnSync("bgolly", [...options, "-q", "-q", "-o", output, path]);
      return readFileSync(output, "utf8");
    },
  };
}

/** lifelab's populations of a start, up to a generation, to compare with bgolly's. */
export function populationsOf({ rule, grid, cells }, generations: number) {
  const engine = createEngine({ rule, grid });
  engine.load(cells);
  return Array.from({ length: generations + 1 }, (_, generation) => {
    engine.advance(generation - engine.generation);
    return engine.population;
  });
}
