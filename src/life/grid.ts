export interface BoundedGrid {
  /** A torus wraps; a box has dead cells beyond its edge. */
  readonly kind: "torus" | "box";
  readonly width: number;
  readonly height: number;
}

/** On a bounded grid (0, 0) is the top left cell. Everywhere, x runs right and y runs down. */
export type Grid = { readonly kind: "plane" } | BoundedGrid;

export const PLANE: Grid = { kind: "plane" };

/** The canonical spelling: `plane`, `torus:64x64`, `box:65x25`. */
export function gridName(grid: Grid): string {
  return grid.kind === "plane" ? "plane" : `${grid.kind}:${grid.width}x${grid.height}`;
}
