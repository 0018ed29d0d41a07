import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { call, scratch } from "../support/cli.js";
import { evolveInGolly, HAS_BGOLLY } from "../support/golly.js";

const show = (args: string, cwd?: string) => call(["show", ...args.split(" ")], cwd);
const nodesOf = (file: string) => file.replace(/^[#[].*\n/gm, "");

/** A macrocell file of 4^30 blocks, each in the corner of a square of 8x8. */
const BLOCKS = [
  "[M2]",
  "**$**$",
  ...Array.from({ length: 30 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}`),
].join("\n");

test("a glider is shown where it is after 10^15 generations", async () => {
  expect((await show("glider --generation 1e15")).stdout).toBe((await show("glider")).stdout);
  const { stdout } = await show("glider --generation 1e15 --format rle");
  expect(stdout).toMatch(/^#CXRLE Pos=250000000000000,250000000000000\n.*\nbo\$2bo\$3o!\n$/s);
});

test("a macrocell file goes on where it left off, and says its exact population", async () => {
  const cwd = scratch({ "blocks.mc": BLOCKS });
  await show("gosper-gun --generation 3e11 -o gun.mc", cwd);
  expect(readFileSync(join(cwd, "gun.mc"), "utf8")).toContain("#C Population 50000000036\n");
  const [direct, resumed] = [
    await show("gosper-gun --generation 300000000007 --format mc"),
    await show("gun.mc --generation 7 --format mc", cwd),
  ];
  expect(nodesOf(resumed.stdout)).toBe(nodesOf(direct.stdout));
  const { stdout } = await show("blocks.mc --generation 1e15 --format mc", cwd);
  expect(stdout).toContain(`#C Population ${4n ** 31n}\n`);
});

test.each(["plane", "torus:37x21", "box:40x33"])("a macrocell file keeps %s", async (grid) => {
  const cwd = scratch();
  await show(`acorn --grid ${grid} --rule highlife --generation 9 -o a.mc`, cwd);
  const body = async (args) =>
    (await show(`${args} --format rle`, cwd)).stdout.replace(/#[NC] .*\n/g, "");
  expect(await body("a.mc --generation 4")).toBe(
    await body(`acorn --grid ${grid} --rule highlife --generation 13`),
  );
});

test.skipIf(!HAS_BGOLLY)("bgolly takes our macrocell file to the same cells", async () => {
  const cwd = scratch();
  const start = (await show("puffer-train --generation 100 --format mc")).stdout;
  writeFileSync(join(cwd, "golly.mc"), evolveInGolly(start, 2 ** 12));
  expect(nodesOf((await show("golly.mc --format mc", cwd)).stdout)).toBe(
    nodesOf((await show(`puffer-train --generation ${100 + 2 ** 12} --format mc`)).stdout),
  );
});

test("RLE from a tree is that from a list", async () => {
  const cwd = scratch();
  await show("gosper-gun --generation 200000 -o tree.rle", cwd);
  const cells = (text: string) => text.slice(text.indexOf("x ="));
  const written = cells(readFileSync(join(cwd, "tree.rle"), "utf8"));
  expect(written.length).toBeGreaterThan(2 ** 16);
  expect(cells((await show("tree.rle --format rle", cwd)).stdout)).toBe(written);
});

test("a far picture leaves the gliders out, or is shrunk as far as it takes", async () => {
  const [near, far] = [
    await show("r-pentomino --generation 5000 --format png"),
    await show("r-pentomino --generation 1e15 --format png"),
  ];
  expect(far.bytes.equals(near.bytes)).toBe(true);
  const { bytes, stderr } = await show(
    "blocks.mc --format gif --generation 0 --margin 0",
    scratch({ "blocks.mc": BLOCKS }),
  );
  const gif = new GifReader(bytes);
  const pixels = new Uint8Array(4 * gif.width * gif.height);
  gif.decodeAndBlitFrameRGBA(0, pixels);
  // A sixteenth of the cells live, everywhere.
  expect([gif.width, gif.height, new Set(new Uint32Array(pixels.buffer)).size]).toEqual([
    1024, 1024, 1,
  ]);
  expect(pixels[0]).toBeLessThan(255);
  expect(stderr).toContain("a pixel stands for 8388608x8388608 cells");
});

test.each([
  ["glider --generation 1000000000000001", /from 0 to 1000000000000000/],
  ["glider --grid torus:9x9 --generation 1e9", /only in a two-state rule on the plane/],
  ["gosper-gun --generation 3e11", /with 50,000,000,036 live cells,.*Use --format mc/],
  ["gosper-gun --generation 3e11 --format rle", /too many to write as RLE. Use --format mc/],
  ["blocks.mc --generation final", /too large for a verdict/],
  // Stepping this far would take days.
  ["acorn --grid torus:16384x16384 --generation 1e8", /too large to write cell by cell/],
])("show %s is refused", async (args, message) => {
  const { status, stdout, stderr } = await show(args, scratch({ "blocks.mc": BLOCKS }));
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(message)]);
});

test("a pattern too large to list gets no verdict", async () => {
  const { status, stderr } = await call(["analyze", "blocks.mc"], scratch({ "blocks.mc": BLOCKS }));
  expect([status, stderr]).toEqual([1, expect.stringMatching(/10,000,000 live cells.*shown/)]);
});

test("an empty macrocell file reads back without a warning", async () => {
  const cwd = scratch();
  await show("diehard --generation 1e15 -o none.mc", cwd);
  expect(await show("none.mc", cwd)).toMatchObject({ stdout: ".\n", stderr: "" });
});

test.skipIf(!HAS_BGOLLY).each(["W22", "W30", "W110"])("%s runs as in bgolly", async (rule) => {
  const start = `x = 5, y = 2, rule = ${rule}\n2obo$4bo!\n`;
  const cwd = scratch({ "start.rle": start, "golly.mc": evolveInGolly(start, 64) });
  expect((await show("start.rle --generation 64", cwd)).stdout).toBe(
    (await show("golly.mc", cwd)).stdout,
  );
});
