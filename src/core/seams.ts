/**
 * How the edges of a bounded grid are joined. A seam is a pair of joined edges. The engines, the
 * census and the measures all ask here what lies beyond an edge. The seams are the same as in
 * Golly.
 *
 * Corners need no rule of their own. A position beyond one crosses a seam, is still outside, and
 * crosses another. On a cross-surface and a sphere that brings it back to the corner it began at,
 * so there a corner cell is its own neighbour.
 */
import type { BoundedGrid, Skew, Surface } from "./grid.js";

export type Edge = "top" | "bottom" | "left" | "right";

/** Where a step over an edge leads. Positions along an edge count from its top or left end. */
export interface Seam {
  /** The edge by which it comes back in. */
  readonly to: Edge;
  /** Whether the position is then counted from the other end. */
  readonly twisted: boolean;
  /** What is added to the position after that. */
  readonly shift: number;
}

/** Beyond an edge without a seam, cells stay dead. */
export type Seams = { readonly [edge in Edge]?: Seam };

const OPPOSITE_EDGES = { width: ["top", "bottom"], height: ["left", "right"] } as const;

/** A twist undoes itself, shift and all, while a plain shift is undone by its negative. */
function join([first, second]: readonly [Edge, Edge], twisted = false, shift = 0): Seams {
  return {
    [first]: { to: second, twisted, shift: -shift | 0 },
    [second]: { to: first, twisted, shift: (twisted ? -shift : shift) | 0 },
  };
}

const WRAPPED: Seams = { ...join(OPPOSITE_EDGES.width), ...join(OPPOSITE_EDGES.height) };

/** The seams of each surface before a twist or a shift is applied. */
const SEAMS: Record<Surface, Seams> = {
  box: {},
  cylinder: join(OPPOSITE_EDGES.height),
  torus: WRAPPED,
  klein: WRAPPED,
  cross: { ...join(OPPOSITE_EDGES.width, true), ...join(OPPOSITE_EDGES.height, true) },
  sphere: { ...join(["top", "left"]), ...join(["bottom", "right"]) },
};

const skewed = new WeakMap<Skew, Seams>();

export function seamsOf({ kind, skew }: BoundedGrid): Seams {
  if (!skew) return SEAMS[kind];
  const seams = skewed.get(skew) ?? {
    ...SEAMS[kind],
    ...join(OPPOSITE_EDGES[skew.side], kind === "klein", skew.shift),
  };
  skewed.set(skew, seams);
  return seams;
}

/**
 * The cell that a position stands for, or null if it lies beyond a dead edge. Any position will do:
 * the plane is tiled with copies of the grid, some of them turned or mirrored.
 */
export function cellAt(grid: BoundedGrid, x: number, y: number): [x: number, y: number] | null {
  const { width, height } = grid;
  if (x >= 0 && x < width && y >= 0 && y < height) return [x, y];
  const edge = y < 0 ? "top" : y >= height ? "bottom" : x < 0 ? "left" : "right";
  const seam = seamsOf(grid)[edge];
  if (!seam) return null;

  const spansWidth = edge === "top" || edge === "bottom";
  const position = spansWidth ? x : y;
  const length = spansWidth ? width : height;
  const along = (seam.twisted ? length - 1 - position : position) + seam.shift;
  const depth = spansWidth ? Math.max(-1 - y, y - height) : Math.max(-1 - x, x - width);
  switch (seam.to) {
    case "top":
      return cellAt(grid, along, depth);
    case "bottom":
      return cellAt(grid, along, height - 1 - depth);
    case "left":
      return cellAt(grid, depth, along);
    case "right":
      return cellAt(grid, width - 1 - depth, along);
  }
}

/** A position just outside a grid, and the cell that it stands for. */
export interface Ghost {
  readonly x: number;
  readonly y: number;
  readonly sourceX: number;
  readonly sourceY: number;
}

const knownGhosts = new WeakMap<BoundedGrid, readonly Ghost[]>();

/**
 * Every position that touches the grid from outside, corners included, unless it is always dead.
 */
export function ghostsOf(grid: BoundedGrid): readonly Ghost[] {
  if (!knownGhosts.has(grid)) knownGhosts.set(grid, findGhosts(grid));
  return knownGhosts.get(grid)!;
}

function findGhosts(grid: BoundedGrid): Ghost[] {
  const ghosts: Ghost[] = [];
  const add = (x: number, y: number): void => {
    const source = cellAt(grid, x, y);
    if (source) ghosts.push({ x, y, sourceX: source[0], sourceY: source[1] });
  };
  for (let x = -1; x <= grid.width; x++) for (const y of [-1, grid.height]) add(x, y);
  for (let y = 0; y < grid.height; y++) for (const x of [-1, grid.width]) add(x, y);
  return ghosts;
}
