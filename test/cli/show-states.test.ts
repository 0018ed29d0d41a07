import { decode } from "fast-png";
import { GifReader } from "omggif";
import { expect, test } from "vitest";
import { PLANE } from "../../src/core/grid.js";
import { parsePattern } from "../../src/formats/read.js";
import { writeRle } from "../../src/formats/write-rle.js";
import { paintScreen, zoomToFit } from "../../src/report/pictures/screen.js";
import { call, scratch } from "../support/cli.js";
import { ruleOf } from "../support/life.js";

const FILES = {
  "row.rle": "x = 6, y = 1, rule = 345/2/5\nABC.2D!",
  // Flies north at the speed of light.
  "ship.rle": "x = 2, y = 3, rule = 345/2/4\n2A$2B$2C!",
};
const show = (args: string) => call(["show", ...args.split(" ")], scratch(FILES));

test("text shades the dying states", async () => {
  expect((await show("row.rle")).stdout).toBe("O▓▒.░░\n");
});

test("RLE keeps each of 256 states", () => {
  const states = Uint8Array.from({ length: 255 }, (_, i) => i + 1);
  const cells = {
    xy: Int32Array.from([...states].flatMap((state) => [state - 1, 0])),
    states: states,
  };
  const text = writeRle({ cells, rule: ruleOf("345/2/256"), grid: PLANE });
  expect(text.replaceAll("\n", "")).toMatch(/256ABC.*WXpApB.*yNyO!$/);
  expect(parsePattern(text, "p").cells.states).toEqual(states);
});

test("RLE has the states of a later generation", async () => {
  const { stdout } = await show("ship.rle --generation 10 --format rle");
  expect(stdout).toMatch(/Pos=0,-10\n.*\n2A\$2B\$2C!\n$/s);
});

test("a picture has a shade for each state, the oldest lightest", async () => {
  const png = decode((await show("row.rle --format png --cell-size 1 --margin 0")).bytes);
  const reds = [...png.data].map((index) => png.palette[index][0]);
  const [live, young, middle, dead, old, same] = reds;
  expect([live, young, middle, old, dead]).toEqual([...new Set(reds)].sort((a, b) => a - b));
  expect(same).toBe(old);

  const gif = new GifReader(
    (await show("row.rle --format gif --generation 0 --cell-size 1 --margin 0")).bytes,
  );
  const pixels = new Uint8Array(4 * gif.width);
  gif.decodeAndBlitFrameRGBA(0, pixels);
  expect([...pixels].filter((_, i) => i % 4 === 0)).toEqual(reds);
});

test("a character on the screen has the states of both its halves", () => {
  const cells = {
    xy: Int32Array.of(0, 0, 0, 1, 1, 0, 1, 1, 2, 1),
    states: Uint8Array.of(1, 3, 3, 2, 2),
  };
  const area = { left: 0, top: 0, width: 3, height: 2 };
  const paint = (screen) =>
    paintScreen(cells, area, zoomToFit(area, screen), (...parts) => `${parts.join("")} `);
  expect(paint({ width: 3, height: 1 })).toEqual(["▀13 ▄23 ▄20 "]);
  expect(paint({ width: 2, height: 1 })).toEqual(["⠛10 ⠂20 "]);
});

test.each([
  ["row.rle --format mc", /for two states.*Use --format rle/],
  ["row.rle --format cells", /for two states.*Use --format rle/],
  ["row.rle --generation 1e9", /only in a two-state rule/],
])("show %s is refused", async (args, message) => {
  expect(await show(args)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});
