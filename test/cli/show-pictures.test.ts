import { decode } from "fast-png";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { call, scratch } from "../support/cli.js";

async function show(args: string, rle?: string) {
  const { status, bytes, stderr } = await call(
    ["show", ...args.split(" ")],
    scratch({ "a.rle": rle ?? "" }),
  );
  expect(status, stderr).toBe(0);
  return { stdout: bytes, stderr };
}

/** A picture as `show` would write it as text, one character for each square of pixels. */
function asText(width: number, height: number, side: number, dark) {
  const row = (y: number) =>
    Array.from({ length: width / side }, (_, x) => (dark(y * side * width + x * side) ? "O" : "."));
  return Array.from({ length: height / side }, (_, y) => `${row(y).join("")}\n`).join("");
}

const inked = (png) => png.data.filter((index) => index > 0).length;

test("a PNG has each cell as a square of the chosen size", async () => {
  const subject = "acorn --grid torus:30x20 --generation 40";
  const png = decode((await show(`${subject} --format png --cell-size 3`)).stdout);
  const text = String((await show(subject)).stdout);
  expect([png.width, png.height]).toEqual([90, 60]);
  expect(asText(90, 60, 3, (pixel) => png.palette[png.data[pixel]][0] < 128)).toBe(text);
  expect(inked(png)).toBe(9 * (text.split("O").length - 1));
});

test("escaping gliders stay out of the picture, unless it is to be whole", async () => {
  const subject = "r-pentomino --generation 5000 --format png --cell-size 1";
  const { stdout, stderr } = await show(subject);
  const ash = decode(stdout);
  expect([ash.width, ash.height, inked(ash)]).toEqual([111, 53, 116 - 6 * 5]);
  expect(stderr).toContain("6 escaping spaceships");
  expect(inked(decode((await show(`${subject} --whole`)).stdout))).toBe(116);
});

test("a glider on its way in stays in the picture", async () => {
  const png = (await show("a.rle --format png --cell-size 1", "bo$2bo$3o90$90b2o$90b2o!")).stdout;
  expect(inked(decode(png))).toBe(9);
});

test("a vast pattern is shrunk, and its lone objects still show", async () => {
  const { stdout, stderr } = await show("a.rle --format png", "2o$2o999$999999b2o$999999b2o!");
  const png = decode(stdout);
  expect(png.width).toBeLessThanOrEqual(4096);
  expect([png.data[0], png.data.at(-1)]).not.toContain(0);
  expect(stderr).toMatch(/a pixel stands for \d+x\d+ cells/);
});

test("a GIF has the chosen generations and tick", async () => {
  const subject = "glider --grid torus:8x6";
  const flags = "--format gif --cell-size 2 --from 1 --generation 6 --step 2 --tick 50";
  const gif = new GifReader((await show(`${subject} ${flags}`)).stdout);
  expect([gif.numFrames(), gif.frameInfo(0).delay, gif.loopCount()]).toEqual([4, 5, 0]);
  for (const [frame, generation] of [1, 3, 5, 6].entries()) {
    const rgba = new Uint8Array(16 * 12 * 4);
    gif.decodeAndBlitFrameRGBA(frame, rgba);
    const text = String((await show(`${subject} --generation ${generation}`)).stdout);
    expect(asText(16, 12, 2, (pixel) => rgba[4 * pixel] < 128)).toBe(text);
  }
});

test("by default a GIF loops an oscillator over whole periods", async () => {
  expect(new GifReader((await show("pulsar --format gif --cell-size 1")).stdout).numFrames()).toBe(
    33,
  );
});
