import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { decodeText } from "../../src/formats/text.js";

const TEXT = "!René\nOO\n\nOO\n";

const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with a BOM": (text) => Buffer.from(`\ufeff${text}`),
  "Latin-1": (text) => Buffer.from(text, "latin1"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16, big-endian": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "UTF-16 without a BOM": (text) => Buffer.from(text, "utf16le"),
  "UTF-16 at an odd address": (text) =>
    Buffer.from(`\0${Buffer.from(text, "utf16le").toString("latin1")}`, "latin1").subarray(1),
  "DOS, with its end mark": (text) => Buffer.from(`${text}\x1a`),
  gzip: (text) => gzipSync(text),
  "gzipped UTF-16": (text) => gzipSync(Buffer.from(`\ufeff${text}`, "utf16le")),
};

describe.each(Object.entries(ENCODINGS))("%s", (_, encode) => {
  test.each(["\n", "\r\n", "\r\r\n"])("with line ends %j gives the clean text", (end) => {
    expect(decodeText(encode(TEXT.replaceAll("\n", end)), "f")).toBe(TEXT);
  });

  test("with CR alone keeps a blank row", () => {
    expect(decodeText(encode(TEXT.replaceAll("\n", "\r")), "f")).toBe(TEXT);
  });
});

test.each([
  [gzipSync(TEXT).subarray(0, 20), "f: the gzip data is damaged"],
  [Buffer.from("PK\x03\x04\x14\0rest"), "f: it is a zip archive"],
  [Buffer.from("\x89PNG\r\n\x1a\n\0\0", "latin1"), "f: it is a binary file"],
  [Buffer.from("\x7fELF\0\0\0"), "f: it is a binary file"],
  [gzipSync(gzipSync(TEXT)), "Unpack it"],
  [Buffer.from("\xff\xfe\0\0O\0\0\0", "latin1"), "save it as plain text in UTF-8"],
])("bytes %# are refused with their cause", (bytes, cause) => {
  expect(() => decodeText(bytes, "f")).toThrow(cause);
});

test.each(["\r\n", "\r\r\n"])("a long file with line ends %j gains no blank row", (end) => {
  for (const row of ["O", "OO", "OOO", "OOOO"]) {
    const text = decodeText(Buffer.from((row + end).repeat(50_000)), "f");
    expect(text === `${row}\n`.repeat(50_000)).toBe(true);
  }
});
