import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

/**
 * Makes a folder and its missing parents, and returns the outermost that it made. Node's recursive
 * mkdir never returns where a folder cannot exist, as under /proc.
 */
export function makeFolders(path: string): string | undefined {
  if (existsSync(path) || dirname(path) === path) return undefined;
  const outermost = makeFolders(dirname(path));
  try {
    mkdirSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST") return outermost;
    throw error;
  }
  return outermost ?? path;
}
