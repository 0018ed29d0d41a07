// The folders that `report`, `export` and `merge` read, and the one that the first two write into.

import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Argv } from "yargs";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { Output } from "../report/output.js";
import { isResultFolder, type ResultFolder } from "../store/index.js";
import { textFlag } from "./flags.js";
import { warn } from "./terminal.js";

export interface FolderFlags {
  readonly dirs: string[];
  readonly out: string | undefined;
}

export function withFolders(parser: Argv): Argv<FolderFlags> {
  return parser
    .positional("dirs", {
      type: "string",
      array: true,
      demandOption: true,
      describe: "A result folder, or several to compare",
    })
    .options({
      out: textFlag("out", "The folder to write into. Default: the result folder, if there is one"),
    });
}

export async function openFolders(
  { dirs, out }: FolderFlags,
  open: (dir: string) => ResultFolder,
): Promise<{ folders: ResultFolder[]; output: Output }> {
  const folders = (await expandFolders(dirs)).map((dir) => open(dir));
  const paths = folders.map(({ dir }) => realpathSync.native(dir));
  const repeated = folders.find((_, index) => paths.indexOf(paths[index]!) < index);
  if (repeated) throw new InputError(`${repeated.dir} is named twice. Name each folder once.`);
  if (out !== undefined) {
    checkOut(out, paths);
  } else if (folders.length > 1) {
    throw new InputError("several folders need one to write into. Add --out DIR.");
  }
  return { folders, output: new Output(out ?? folders[0]!.dir, warn) };
}

/** The report and exports in a result folder are always those of its own experiment. */
function checkOut(out: string, inputs: readonly string[]): void {
  const stats = statSync(out, { throwIfNoEntry: false });
  if (!stats) return;
  if (!stats.isDirectory()) throw new InputError(`${out} is a file. Name a folder for --out.`);
  if (!isResultFolder(out) || inputs.every((path) => path === realpathSync.native(out))) return;
  throw new InputError(
    `${out} is a result folder, whose own report and exports would be replaced. ` +
      "Name another folder for --out.",
  );
}

/** Expands `parts/*`, which shells on Windows, and any shell if it is quoted, pass on unexpanded. */
export async function expandFolders(operands: readonly string[]): Promise<string[]> {
  return (await Promise.all(operands.map(foldersOf))).flat();
}

async function foldersOf(operand: string): Promise<string[]> {
  // A folder wins over a glob: `run [2]` may be either.
  if (existsSync(operand) || !/[*?[{]/.test(operand)) return [operand];
  const path = operand.replaceAll("\\", "/");
  const { glob } = await import("tinyglobby");
  // As in a shell, the brackets of "copy (2)" are part of a name.
  const matches = await glob(path.replace(/[()]/g, "\\$&"), {
    absolute: isAbsolute(path),
    onlyDirectories: true,
    expandDirectories: false,
  });
  if (matches.length === 0) throw new InputError(`no folder matches ${quote(operand)}.`);
  return matches.map((match) => match.replace(/\/$/, "")).sort();
}
