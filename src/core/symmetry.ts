import { InputError } from "./support/input-error.js";
import { quote } from "./support/messages.js";

/** A rotation or reflection of a soup, as the steps that make it up, in this order. */
export const TRANSPOSE = 1;
export const FLIP_X = 2;
export const FLIP_Y = 4;
const IDENTITY = 0;
const HALF_TURN = FLIP_X | FLIP_Y;

/** How often the block spans an axis: once, twice sharing the middle cells, or twice in full. */
export type Mirroring = "single" | "odd" | "even";

/** The block fills a soup's bottom right corner, and each of its cells is copied by `images`. */
export interface Construction {
  readonly across: Mirroring;
  readonly down: Mirroring;
  readonly images: readonly number[];
  /** What happens to the random block first. */
  readonly block?: "transposed" | "upper triangle" | "two triangles";
}

const C2 = [IDENTITY, HALF_TURN];
const C4 = [...C2, TRANSPOSE | FLIP_X, TRANSPOSE | FLIP_Y];
const D2 = [IDENTITY, FLIP_Y];
const D4 = [...C2, FLIP_X, FLIP_Y];
const D4_DIAGONAL = [...C2, TRANSPOSE, TRANSPOSE | HALF_TURN];
const D8 = [...D4, ...D4.map((image) => image | TRANSPOSE)];

/** apgsearch's symmetries, built as it builds them. */
export const CONSTRUCTIONS = {
  C1: { across: "single", down: "single", images: [IDENTITY] },
  C2_1: { across: "odd", down: "odd", images: C2 },
  C2_2: { across: "even", down: "odd", images: C2, block: "transposed" },
  C2_4: { across: "even", down: "even", images: C2 },
  C4_1: { across: "odd", down: "odd", images: C4 },
  C4_4: { across: "even", down: "even", images: C4 },
  "D2_+1": { across: "single", down: "odd", images: D2 },
  "D2_+2": { across: "single", down: "even", images: D2 },
  D2_x: {
    across: "single",
    down: "single",
    images: [IDENTITY, TRANSPOSE],
    block: "upper triangle",
  },
  "D4_+1": { across: "odd", down: "odd", images: D4 },
  "D4_+2": { across: "even", down: "odd", images: D4 },
  "D4_+4": { across: "even", down: "even", images: D4 },
  D4_x1: { across: "odd", down: "odd", images: D4_DIAGONAL, block: "two triangles" },
  D4_x4: { across: "even", down: "even", images: D4_DIAGONAL, block: "two triangles" },
  D8_1: { across: "odd", down: "odd", images: D8, block: "upper triangle" },
  D8_4: { across: "even", down: "even", images: D8, block: "upper triangle" },
} as const satisfies Record<string, Construction>;

export type SymmetryName = keyof typeof CONSTRUCTIONS;

export const SYMMETRIES = Object.keys(CONSTRUCTIONS) as readonly SymmetryName[];

export function parseSymmetry(text: string): SymmetryName {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const symmetry = SYMMETRIES.find((name) => plain(name) === plain(text));
  if (symmetry) return symmetry;
  const kin = SYMMETRIES.filter((name) => plain(name).startsWith(plain(text).slice(0, 2)));
  const choice = (kin.length > 0 ? kin : SYMMETRIES).join(", ");
  throw new InputError(`unknown symmetry ${quote(text)}. Choose from ${choice}.`);
}

export function constructionOf(symmetry: string): Construction {
  return CONSTRUCTIONS[
    Object.hasOwn(CONSTRUCTIONS, symmetry) ? (symmetry as SymmetryName) : parseSymmetry(symmetry)
  ];
}

export function needsSquare({ images }: Construction): boolean {
  return images.some((image) => image & TRANSPOSE);
}
