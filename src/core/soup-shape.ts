import type { Size } from "./notation/parse-grid.js";

/** With an id, all that a soup depends on. The size is the random block's, before symmetry. */
export interface SoupShape extends Size {
  readonly density: number;
  readonly symmetry: string;
  /** The states that live cells get, rising. Left out if all get state 1. */
  readonly states?: readonly number[] | undefined;
}

/** The soup of apgsearch and Catagolue. */
export const STANDARD_SOUP: SoupShape = { width: 16, height: 16, density: 0.5, symmetry: "C1" };
