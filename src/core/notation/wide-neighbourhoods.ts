// The neighbourhoods of Larger than Life rules, each as a weight for every cell of a square.
import type { LargerThanLifeRule } from "../rule.js";
import { InputError } from "../support/input-error.js";
import { quote } from "../support/messages.js";

export type WideNeighbourhood = Pick<
  LargerThanLifeRule,
  "reach" | "weights" | "stateWeights" | "lattice"
>;

type Weight = (x: number, y: number, range: number) => number | boolean;

interface Kind {
  readonly weight: Weight;
  readonly lattice?: WideNeighbourhood["lattice"];
  readonly longestRange?: number;
}

const LONGEST_RANGE = 500;
const { abs } = Math;

/** By the character after N. Every one includes its centre, as in Golly. */
const KINDS: Readonly<Record<string, Kind>> = {
  M: { weight: () => true },
  N: { weight: (x, y, r) => abs(x) + abs(y) <= r },
  C: { weight: (x, y, r) => x * x + y * y <= r * r + r },
  "2": { weight: (x, y, r) => x * x + y * y <= r * r },
  B: { weight: (x, y) => (x + y) % 2 !== 0 || (x === 0 && y === 0) },
  D: { weight: (x, y) => (x + y) % 2 === 0 },
  "+": { weight: (x, y) => x * y === 0 },
  X: { weight: (x, y) => abs(x) === abs(y) },
  "*": { weight: (x, y) => x * y === 0 || abs(x) === abs(y) },
  "#": { weight: (x, y) => abs(x) === 1 || abs(y) === 1 || (x === 0 && y === 0) },
  G: { weight: (x, y, r) => (r + 1 - abs(x)) * (r + 1 - abs(y)), longestRange: 50 },
  H: { weight: (x, y, r) => abs(x - y) <= r, lattice: "hexagonal" },
  A: { weight: (x, y) => x * y === 0 || x === y, lattice: "hexagonal" },
  "3": {
    weight: (x, y) => (x * y === 0 && x + y <= 0) || (x === y && x > 0),
    lattice: "hexagonal",
  },
  L: {
    weight: (x, y, r) => abs(y) <= r && abs(x) <= 2 * r + (y < 0 ? y + 1 : -y),
    lattice: "triangular",
    longestRange: LONGEST_RANGE / 2,
  },
};

const LATTICES = { "": "square", H: "hexagonal", L: "triangular" } as const;
const ONLY_STATE_1 = [0, 1];

/** Parses what follows the N, in upper case. */
export function parseWideNeighbourhood(
  text: string,
  range: number,
  states: number,
): WideNeighbourhood {
  const kind = Object.hasOwn(KINDS, text) ? KINDS[text] : undefined;
  const longest = kind?.longestRange ?? LONGEST_RANGE;
  if (range < 1 || range > longest) {
    const where = longest < LONGEST_RANGE ? ` in the neighbourhood N${text}` : "";
    throw new InputError(`the range is from 1 to ${longest}${where}, not ${range}.`);
  }
  if (kind) {
    const { weight, lattice = "square" } = kind;
    // A row of triangles has two cells for each step of the range.
    const reach = lattice === "triangular" ? 2 * range : range;
    const side = 2 * reach + 1;
    const weights = new Int16Array(side * side).map((_, i) =>
      Number(weight((i % side) - reach, Math.floor(i / side) - reach, range)),
    );
    return { reach, weights, stateWeights: ONLY_STATE_1, lattice };
  }
  const [, letter, digits = "", stateDigits, suffix] =
    /^(?:([@W])([\dA-F]*))(?:(?<=W.*),([\dA-F]*))?([HL]?)$/.exec(text) ?? [];
  if (!letter) {
    throw new InputError(
      `there is no neighbourhood ${quote(`N${text}`)}. After N write one of ` +
        `${Object.keys(KINDS).join(" ")}, or @ or W with hexadecimal digits.`,
    );
  }
  const cells = (2 * range + 1) ** 2;
  return {
    reach: range,
    weights: letter === "@" ? customWeights(digits, cells) : signedWeights(digits, cells),
    stateWeights: stateDigits === undefined ? ONLY_STATE_1 : stateWeightsOf(stateDigits, states),
    lattice: LATTICES[suffix as keyof typeof LATTICES],
  };
}

/** The digits have a bit for each cell but the centre. */
function customWeights(digits: string, cells: number): Int16Array {
  const needed = (cells - 1) / 4;
  if (digits.length !== needed) {
    throw new InputError(`at this range N@ takes ${needed} digits, not ${digits.length}.`);
  }
  const bits = [...digits].flatMap((digit) => [3, 2, 1, 0].map((bit) => (hex(digit) >> bit) & 1));
  return Int16Array.from(bits.toSpliced(bits.length / 2, 0, 1));
}

/** Each cell has one digit or two, whose highest bit is the sign. */
function signedWeights(digits: string, cells: number): Int16Array {
  const each = digits.length / cells;
  if (each !== 1 && each !== 2) {
    throw new InputError(
      `at this range NW takes ${cells} or ${2 * cells} digits, not ${digits.length}.`,
    );
  }
  const sign = 16 ** each / 2;
  return new Int16Array(cells).map((_, i) => {
    const value = hex(digits.slice(i * each, (i + 1) * each));
    return value < sign ? value : sign - value;
  });
}

function stateWeightsOf(digits: string, states: number): number[] {
  if (digits.length === states) return [...digits].map(hex);
  throw new InputError(`${states} states take ${states} state weights, not ${digits.length}.`);
}

function hex(digits: string): number {
  return Number.parseInt(digits, 16);
}
