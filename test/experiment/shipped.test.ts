import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadExperiment } from "../../src/experiment/load.js";
import { call, lifelab, ROOT, scratch } from "../support/cli.js";

const FOLDER = join(ROOT, "experiments");
const MANUAL = readFileSync(join(ROOT, "docs/reference/config.md"), "utf8");

test.each(readdirSync(FOLDER).filter((name) => name.endsWith(".yaml")))(
  "%s plans without a warning, and the manual lists it",
  async (name) => {
    expect((await loadExperiment(join(FOLDER, name))).warnings).toEqual([]);
    expect(MANUAL).toContain(`\`${name}\``);
  },
);

test("the R-pentomino's series peaks at 319 in generation 821", () => {
  const out = join(scratch(), "out");
  expect(lifelab(["run", join(FOLDER, "r-pentomino.yaml"), "--out", out]).status).toBe(0);
  expect(readFileSync(join(out, "series.csv"), "utf8")).toContain("\n1,1,821,319\n");
});

test("soups on a 20x20 torus live as long as published", async () => {
  const { status, stdout } = await call(["run", join(FOLDER, "torus-20x20.yaml")], scratch());
  expect(stdout).toContain("3 of 3 expectations met");
  expect(status).toBe(0);
});

test("verify starts with the R-pentomino, passes, and leaves nothing behind", () => {
  const [cwd, temporary] = [scratch(), scratch()];
  const { status, stdout } = lifelab(["verify"], {
    cwd,
    env: { ...process.env, TMPDIR: temporary },
  });
  expect(stdout.split("\n")[1]).toMatch(/^lifespan of pattern r-pentomino +1103 +1103 +ok$/);
  expect(stdout).toMatch(/^Kernels: (native|WebAssembly), /m);
  expect([status, readdirSync(cwd), readdirSync(temporary)]).toEqual([0, [], []]);
});
