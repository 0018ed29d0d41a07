export const SURFACES = ["torus", "box", "cylinder", "klein", "cross", "sphere"] as const;

/** Which edges of a bounded grid are joined, and how: see seams.ts. */
export type Surface = (typeof SURFACES)[number];

/** The pair of edges that is twisted on a Klein bottle, or shifted on a torus. */
export interface Skew {
  /** The side that they span: `width` is the top and bottom. */
  readonly side: "width" | "height";
  readonly shift: number;
}

export interface BoundedGrid {
  readonly kind: Surface;
  readonly width: number;
  readonly height: number;
  /** Every Klein bottle has one, and a torus if it is shifted. */
  readonly skew?: Skew;
}

/** On a bounded grid (0, 0) is the top left cell. Everywhere, x runs right and y runs down. */
export type Grid = { readonly kind: "plane" } | BoundedGrid;

export const PLANE: Grid = { kind: "plane" };

/**
 * The smallest grid of a kind with this many columns and rows; a square if given one side. A Klein
 * bottle has its left and right edges twisted, as in Golly.
 */
export function gridOf(kind: Surface, width: number, height = width): BoundedGrid {
  if (kind === "klein") return { kind, width, height, skew: { side: "height", shift: 0 } };
  if (kind !== "sphere") return { kind, width, height };
  const side = Math.max(width, height);
  return { kind, width: side, height: side };
}

/** The canonical spelling: `plane`, `torus:64x64`, `klein:30*+1x20`, `sphere:30`. */
export function gridName(grid: Grid): string {
  return grid.kind === "plane" ? "plane" : `${grid.kind}:${markedSides(grid).join("x")}`;
}

/** The sides as names and Golly's suffixes have them, each with its twist and shift. */
export function markedSides(grid: BoundedGrid): string[] {
  const { kind, skew } = grid;
  if (kind === "sphere") return [`${grid.width}`];
  return (["width", "height"] as const).map((side) => {
    if (skew?.side !== side) return `${grid[side]}`;
    const twist = kind === "klein" ? "*" : "";
    return `${grid[side]}${twist}${skew.shift > 0 ? "+" : ""}${skew.shift || ""}`;
  });
}
