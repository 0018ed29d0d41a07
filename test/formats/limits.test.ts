import { truncateSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";
import { parsePattern } from "../../src/formats/read.js";
import { readText } from "../../src/formats/sources/file.js";
import { decodeText } from "../../src/formats/text.js";
import { scratch } from "../support/cli.js";

/** A macrocell file in which each level holds `quarters` of the one below, written as n. */
function nested(quarters: string, levels: number) {
  const nodes = Array.from(
    { length: levels },
    (_, i) => `${i + 4} ${quarters.replaceAll("n", i + 1)}`,
  );
  return ["[M2]", "*$", ...nodes].join("\n");
}

test.each([
  ["x = 1, y = 1\n99999999999o!", "10,000,000 live cells"],
  [`x = 1, y = 1\n${"9".repeat(400)}o!`, "10,000,000 live cells"],
  ["x = 1, y = 1\n5000000o$5000001o!", "10,000,000 live cells"],
  [nested("n n n n", 60), "limit on coordinates"],
  [nested("n 0 0 0", 60), "limit on coordinates"],
  [nested("0 0 0 0", 1100), "limit on coordinates"],
  ["x = 1, y = 1\no4294967296$o!", "limit on coordinates"],
  ["x = 1, y = 1\no4294967296b!", "limit on coordinates"],
  ["x = 1, y = 1\no1500000000bo!", "limit on coordinates"],
  ["x = 99999999999, y = 1\no!", "limit on coordinates"],
  ["#CXRLE Pos=1000000000,0\nx = 2, y = 1\n2o!", "limit on coordinates"],
  ["#CXRLE Pos=99999999999,0\nx = 0, y = 0\n!", "limit on coordinates"],
  ["#Life 1.06\n0 -1000000001\n", "limit on coordinates"],
  ["#Life 1.05\n#P 4294967296 0\n*\n", "limit on coordinates"],
])("pattern %# is refused by its limit", (text, limit) => {
  expect(() => parsePattern(text, "p")).toThrow(limit);
});

test("a pattern of millions of cells is read", () => {
  expect(parsePattern("x = 1, y = 1\n2000000o$2000000o!", "p").cells.xy.length).toBe(8_000_000);
});

test("a gzip bomb is refused without being unpacked whole", () => {
  // Members of a gzip file add up: these are 8 GiB, more than a buffer can hold.
  const bomb = Buffer.concat(Array(8192).fill(gzipSync(Buffer.alloc(2 ** 20, "b"))));
  expect(() => decodeText(bomb, "p")).toThrow("p: the file is past the limit of 64 MiB");
});

test("a file one byte too long is refused", () => {
  const path = join(scratch({ "long.rle": "" }), "long.rle");
  truncateSync(path, LIMITS.fileBytes + 1);
  expect(() => readText(path)).toThrow("limit of 64 MiB");
});
