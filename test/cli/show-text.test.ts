import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { LIFE } from "../../src/core/rule.js";
import { makeSoup } from "../../src/core/soup.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { rlePieces, writeRle } from "../../src/formats/write-rle.js";
import { call, lifelab, scratch } from "../support/cli.js";

const show = (args: string, cwd?: string) => call(["show", ...args.split(" ")], cwd);
const population = (text: string) => text.replace(/^!.*/gm, "").split("O").length - 1;

test("the plane is cut to the live cells, and a bounded grid is shown whole", async () => {
  const cwd = scratch({ "row.rle": "3o!" });
  expect(lifelab(["show", "-"], { input: "3o!" }).stdout).toBe("OOO\n");
  expect((await show("row.rle --generation 1", cwd)).stdout).toBe("O\nO\nO\n");
  expect((await show("row.rle --margin 1", cwd)).stdout).toBe(".....\n.OOO.\n.....\n");
  expect((await show("row.rle --grid box:5x3 --generation 1", cwd)).stdout).toBe(
    "..O..\n".repeat(3),
  );
});

test("final is the lifespan, and text keeps the escaping gliders", async () => {
  const { stdout } = await show("r-pentomino --generation final --format cells");
  expect(stdout).toContain("!Generation 1103\n");
  expect(population(stdout)).toBe(116);
});

test("final says so when a pattern never settles", async () => {
  const { status, stderr } = await show("gosper-gun --generation final --format rle");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/is growing: "final" is generation/)]);
});

test("the extension chooses the format, and saved RLE goes on where it left off", async () => {
  const cwd = scratch();
  const setting = "--grid torus:21x14 --rule highlife";
  expect((await show(`r-pentomino ${setting} --generation 3 -o r.RLE`, cwd)).stdout).toBe("");
  expect(readFileSync(join(cwd, "r.RLE"), "utf8")).toContain("rule = B36/S23:T21,14");
  const direct = (await show(`r-pentomino ${setting} --generation 5`)).stdout;
  expect(population(direct)).toBeGreaterThan(0);
  expect((await show("r.RLE --generation 2", cwd)).stdout).toBe(direct);
});

test.each([
  ["glider --cell-size 4", /--cell-size does not apply to --format text/],
  ["glider --format png --tick 50", /--tick does not apply to --format png/],
  ["glider --play -o a.gif", /--output does not apply to --play/],
  ["glider --play", /needs a terminal/],
  ["glider --grid torus:9x9 --margin 2", /--margin changes nothing/],
  ["glider --grid box:9x9 --whole -o a.png", /--whole applies to the plane/],
  ["glider -o a.jpg", /no \.jpg files/],
  ["glider -o missing/a.rle", /cannot write missing.a\.rle: no such file/],
  ["glider --generation last", /whole number .* or final/],
  ["glider --run 1", /not a result folder/],
  ["*.rle", /matches 2 files/],
  ["far.rle", /too large to write cell by cell. Use --format rle/],
  ["glider --grid torus:4000x4000 --cell-size 9 -o a.png", /too large.*--cell-size 2 or less/],
  ["glider --format gif --from 9 --generation 3", /before --from 9/],
  ["block --format gif --generation 99999 --step 1", /too large.*--step \d+ or more/],
])("show %s is refused", async (args, message) => {
  const cwd = scratch({ "far.rle": "2o$2o99999$99999b2o$99999b2o!", "near.rle": "3o!" });
  const { status, stdout, stderr } = await show(args, cwd);
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(message)]);
});

test.each(["klein:12*+1x9", "torus:12x9-2", "cross:12x9", "sphere:11", "cylinder:12x9"])(
  "a saved file goes on where it left off on %s, whether that is typed again or not",
  async (grid) => {
    const cwd = scratch();
    const direct = (await show(`r-pentomino --grid ${grid} --generation 20`)).stdout;
    expect(population(direct)).toBeGreaterThan(0);
    for (const file of ["r.rle", "r.mc"]) {
      const { stderr } = await show(`r-pentomino --grid ${grid} --generation 14 -o ${file}`, cwd);
      expect(stderr.includes("Golly has no cylinder")).toBe(grid.startsWith("cylinder"));
      for (const typed of ["", ` --grid ${grid}`]) {
        expect((await show(`${file} --generation 6${typed}`, cwd)).stdout).toBe(direct);
      }
    }
  },
);

test("a grid is written as RLE in pieces, which hold what a list of its cells would", () => {
  const setting = { rule: LIFE, grid: parseGrid("torus:700x500") };
  const engine = createEngine(setting);
  engine.load(
    makeSoup("pieces", { width: 690, height: 480, density: 0.5, symmetry: "C1" }, setting.grid),
  );
  const pieces = [...rlePieces({ ...setting, cells: engine })];
  expect(pieces.join("")).toBe(writeRle({ ...setting, cells: engine.cells() }));
  expect(Math.max(...pieces.map((piece) => piece.length))).toBeLessThan(pieces.join("").length / 3);
});
