import { LIMITS } from "../limits.js";
import { InputError } from "../support/input-error.js";
import { at, grouped, quote } from "../support/messages.js";
import { ANIMAL_COUNTS, type AnimalKind, type Family } from "./family.js";

const KINDS: readonly (readonly [spelling: RegExp, kind: Family["kind"]])[] = [
  [/^fillings?$/, "fillings"],
  [/^polyomino(e?s)?$/, "polyominoes"],
  [/^polyplets?$/, "polyplets"],
];

/**
 * The families of `polyplets:4`, `polyominoes:3..6` or `fillings:4x4`; undefined for other text.
 */
export function parseFamilies(text: string): Family[] | undefined {
  const [, word = "", sizes = ""] = /^([a-z]+)\s*:(.*)$/s.exec(text.trim().toLowerCase()) ?? [];
  const kind = KINDS.find(([spelling]) => spelling.test(word))?.[1];
  if (!kind) return undefined;
  const plain = sizes.replace(/\s/g, "");
  return at(quote(text), () => (kind === "fillings" ? fillings(plain) : animals(kind, plain)));
}

function animals(kind: AnimalKind, text: string): Family[] {
  const example = `Write a number of cells, as in ${kind}:5, or a range, as in ${kind}:3..6.`;
  const [first, last] = parseRange(text, example);
  const counts = ANIMAL_COUNTS[kind];
  if (last > counts.length) {
    const side = Math.ceil(Math.sqrt(2 * last));
    throw new InputError(
      `there are about ${magnitude(estimate(counts, last))} ${kind} of ${last} cells, and the ` +
        `limit is ${counts.length} cells. To sample patterns of about that many cells, use ` +
        `soup: {size: ${side}x${side}} and runs.`,
    );
  }
  return between(first, last).map((cells) => ({ kind, cells }));
}

/** A range runs through squares. */
function fillings(text: string): Family[] {
  const example = "Write a frame, as in fillings:4x3, or a range of squares, as in fillings:2..4.";
  const frame = /^([1-9]\d{0,8})[x×*]([1-9]\d{0,8})$/.exec(text);
  if (frame) return [checkedFillings(Number(frame[1]), Number(frame[2]))];
  const [first, last] = parseRange(text.replace(/\b(\d{1,9})x\1\b/g, "$1"), example);
  checkedFillings(last, last);
  return between(first, last).map((side) => checkedFillings(side, side));
}

function checkedFillings(width: number, height: number): Family {
  const cells = width * height;
  if (cells <= LIMITS.fillingCells) return { kind: "fillings", width, height };
  const count = cells <= 64 ? ` = ${grouped(2n ** BigInt(cells))}` : "";
  throw new InputError(
    `a frame of ${width}x${height} has 2^${cells}${count} fillings, and the limit is ` +
      `${LIMITS.fillingCells} cells. To sample them evenly, use ` +
      `soup: {size: ${width}x${height}, density: 0.5} and runs.`,
  );
}

function parseRange(text: string, example: string): [first: number, last: number] {
  const match = /^([1-9]\d{0,8})(?:\.\.([1-9]\d{0,8}))?$/.exec(text);
  if (!match) throw new InputError(`that is no size of a family. ${example}`);
  const [first, last] = [Number(match[1]), Number(match[2] ?? match[1])];
  if (first > last) throw new InputError(`the range is empty. Write ${last}..${first}.`);
  return [first, last];
}

function between(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, i) => first + i);
}

/** The logarithm of a count beyond those known. Counts of animals grow as a power over n. */
function estimate(counts: readonly number[], cells: number): number {
  const [before, last] = [counts.length - 1, counts.length].map((n) =>
    Math.log10(n * counts[n - 1]!),
  ) as [number, number];
  return last + (cells - counts.length) * (last - before) - Math.log10(cells);
}

function magnitude(logarithm: number): string {
  if (logarithm >= 12) return `10^${Math.round(logarithm)}`;
  return grouped(Number((10 ** logarithm).toPrecision(2)));
}
