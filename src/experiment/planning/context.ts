import type { Problems } from "../config/problems.js";
import type { Path } from "../config/tree.js";

/** What each step of planning needs besides the config. */
export interface Context {
  /** The folder that the config's paths start from. */
  readonly folder: string;
  readonly problems: Problems;
  readonly warnings: Set<string>;
  /** Where the value at a path was typed. */
  place(...path: Path): string;
  /** Where the key of that value was typed. */
  keyPlace(...path: Path): string;
}

/** The items of a key that takes one or a list, each with its path. */
export function itemsOf<T>(key: string, value: T | T[] | null | undefined): [T, Path][] {
  if (Array.isArray(value)) return value.map((item, index) => [item, [key, index]]);
  return value === null || value === undefined ? [] : [[value, [key]]];
}
