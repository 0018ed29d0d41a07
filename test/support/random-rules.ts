import fc from "fast-check";
import { lettersOf } from "../../src/core/notation/hensel.js";

// None has B0, which Golly emulates instead of running it.

const counts = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, i) => from + i);

function totalistic(neighbours: number, suffix: string) {
  return fc
    .tuple(fc.subarray(counts(1, neighbours)), fc.subarray(counts(0, neighbours)))
    .map(([birth, survival]) => `B${birth.join("")}/S${survival.join("")}${suffix}`);
}

function conditions(from: number) {
  const condition = (count: number) =>
    fc
      .tuple(fc.constantFrom("", "-"), fc.shuffledSubarray(lettersOf(count)))
      .map(([sign, letters]) => {
        if (letters.join("") === "") return sign === "-" ? `${count}` : "";
        return `${count}${sign}${letters.join("")}`;
      });
  return fc.tuple(...counts(from, 8).map(condition)).map((parts) => parts.join(""));
}

function map(bytes: number) {
  return fc.uint8Array({ minLength: bytes, maxLength: bytes }).map((table) => {
    table[0] &= 0x7f;
    return `MAP${Buffer.from(table).toString("base64")}`;
  });
}

/** Random rule strings of each family. */
export const RULE_FAMILIES = {
  totalistic: totalistic(8, ""),
  hexagonal: totalistic(6, "H"),
  "von Neumann": totalistic(4, "V"),
  isotropic: fc.tuple(conditions(1), conditions(0)).map(([b, s]) => `B${b}/S${s}`),
  MAP: map(64),
  "hexagonal MAP": map(16),
  "von Neumann MAP": map(4),
};
