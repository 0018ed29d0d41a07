// Expands `parts/*`, which shells on Windows, and any shell if it is quoted, pass on unexpanded.
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { glob } from "tinyglobby";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";

/** The folders that the operands name, each glob replaced by its matches. */
export async function expandFolders(operands: readonly string[]): Promise<string[]> {
  return (await Promise.all(operands.map(foldersOf))).flat();
}

async function foldersOf(operand: string): Promise<string[]> {
  // A folder wins over a glob: `run [2]` may be either.
  if (existsSync(operand) || !/[*?[{]/.test(operand)) return [operand];
  const path = operand.replaceAll("\\", "/");
  // As in a shell, the brackets of "copy (2)" are part of a name.
  const matches = await glob(path.replace(/[()]/g, "\\$&"), {
    absolute: isAbsolute(path),
    onlyDirectories: true,
    expandDirectories: false,
  });
  if (matches.length === 0) throw new InputError(`no folder matches ${quote(operand)}.`);
  return matches.map((match) => match.replace(/\/$/, "")).sort();
}
