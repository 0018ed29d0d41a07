import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { boundsOf, sortCells } from "../../src/core/cells.js";
import { InputError } from "../../src/core/support/input-error.js";
import { parsePattern } from "../../src/formats/read.js";
import { parseRuleFile } from "../../src/formats/sentences/rule-file.js";
import { decodeText } from "../../src/formats/text.js";

const PATTERNS = {
  RLE: "#CXRLE Pos=-3,4\n#r 23/3\nx = 14, y = 3, rule = B2-a/S12:T30,20\nbo$2b12o$3o!\n",
  LifeHistory: "x = 4, y = 3, rule = LifeHistory\n.AB$D.CF$2AE!\n",
  plaintext: "!Name: Glider\n!Rule: B36/S23\n.O.\n\n..O\nOOO\n",
  "Life 1.05": "#Life 1.05\n#R 23/36\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
  "Life 1.06": "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
  macrocell: "[M2]\n#R B3/S23\n.*$..*$***$\n$$**$\n4 1 0 2 1\n5 3 0 0 3\n",
  gzip: gzipSync("x = 3, y = 3\nbo$2bo$3o!"),
  "UTF-16": Buffer.from("\ufeffx = 3, y = 3\r\nbo$2bo$3o!", "utf16le"),
};

const RULE =
  "For a live cell:\n1. It dies unless it has 2 or 3 live neighbours (as if by crowding).\n" +
  "A dead cell with at least three and at most 3 neighbors is born; otherwise it stays dead.";

const insertions = fc.oneof(
  fc.uint8Array({ maxLength: 2 }),
  fc
    .constantFrom(..."$!#-.*=,:/ \n\r09AFobpx", "99999999999", "#P ", " not ", " and ", " or ")
    .map((text) => Buffer.from(text)),
);

/** The sample with a few stretches cut out or replaced. */
function mutationsOf(sample) {
  const edit = fc.tuple(fc.nat(sample.length), fc.constantFrom(0, 0, 1, 1, 2, 9, 999), insertions);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce(
        (bytes, [at, cut, insertion]) =>
          Buffer.concat([bytes.subarray(0, at), insertion, bytes.subarray(at + cut)]),
        Buffer.from(sample),
      ),
    );
}

function readsOrExplains(sample, read, runs = 500) {
  fc.assert(
    fc.property(mutationsOf(sample), (bytes) => {
      try {
        read(decodeText(bytes, "file"));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^file(:\d+){0,2}: \P{Cc}+[.?"]$/u);
      }
    }),
    { numRuns: Number(process.env.LIFELAB_MUTATIONS ?? runs) },
  );
}

test.each(Object.entries(PATTERNS))("mutated %s is a pattern or a clear error", (_, sample) => {
  readsOrExplains(sample, (text) => {
    const { cells, frame } = parsePattern(text, "file");
    const { left, top, width, height } = boundsOf(cells);
    const spare = [left, top, frame.width - left - width, frame.height - top - height];
    expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
    expect(new Set(new BigInt64Array(sortCells(cells).xy.buffer)).size).toBe(cells.xy.length / 2);
  });
});

test("a mutated rule file is a rule or a clear error", () => {
  expect(parseRuleFile(RULE, "file").rule.name).toBe("B3/S23");
  const read = (text) =>
    expect(parseRuleFile(text, "file").rule.name).toMatch(/^B[0-8]*\/S[0-8]*$/);
  readsOrExplains(RULE, read, 80);
});
