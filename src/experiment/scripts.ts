// The scripts of users' own measures. A plan that is being run has their absolute paths. A manifest
// has relative ones, and finds a script again by its digest.
import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { pathFrom, shareableName } from "../core/support/paths.js";
import { causeOf } from "../core/support/write-error.js";
import { noteInput } from "../formats/sources/file.js";
import { changeOfScript } from "./identity.js";
import type { Plan, Script } from "./plan.js";
import { localImports } from "./script-imports.js";

/** Takes the digests of a script and of the files that it imports. Messages call it `label`. */
export function readScript(name: string, path: string, label = path): Script {
  try {
    const digest = digestOf(path);
    const imports = localImports(path).map((it) => ({ name: basename(it), digest: digestOf(it) }));
    return { name, path, digest, imports };
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the script ${label} cannot be read: ${causeOf(error)}.`);
  }
}

function digestOf(path: string): string {
  noteInput(path);
  return hash("sha256", readFileSync(path));
}

/**
 * The plan as the manifest in `dir` holds it. A script's path starts from the nearest folder that
 * holds both it and `dir`, so it stays true when that folder is moved.
 */
export function withRelativeScripts(plan: Plan, dir: string): Plan {
  return mapScripts(plan, (script) => {
    const { path } = script;
    // A path from the root, or from a folder such as /home, would be as good as absolute.
    const bases = foldersUpFrom(dir).slice(0, -2);
    if (foldersUpFrom(".").length > 1) bases.push(resolve("."));
    const base = bases.find((folder) => path.startsWith(folder + sep));
    return { ...script, path: base === undefined ? shareableName(path) : pathFrom(base, path) };
  });
}

/**
 * The plan of the manifest in `dir`, with the absolute paths of its scripts. They are looked for
 * from `folders`, from `dir` and the folders above it, and from the current folder.
 */
export function withLocatedScripts(plan: Plan, dir: string, folders: readonly string[]): Plan {
  const bases = [...folders, ...foldersUpFrom(dir), "."];
  return mapScripts(plan, (script) => {
    const names = script.path.split(/[/\\]/);
    const endings = names.map((_, index) => join(...names.slice(index)));
    const candidates = [
      ...endings.flatMap((ending) => bases.map((base) => resolve(base, ending))),
      resolve(script.path),
    ].filter((path) => existsSync(path));
    let firstChange: string | undefined;
    for (const path of new Set(candidates)) {
      const found = readScript(script.name, path);
      const change = changeOfScript(script, found);
      if (change === null) return found;
      firstChange ??= change;
    }
    throw new InputError(
      firstChange === undefined
        ? `the script ${script.path} was not found. Name its folder with --scripts-in.`
        : `${firstChange} since the experiment was planned, and so would make another ` +
            "experiment. Restore it, or run the config into another folder.",
    );
  });
}

function mapScripts(plan: Plan, change: (script: Script) => Script): Plan {
  const { observe } = plan;
  return observe
    ? { ...plan, observe: { ...observe, scripts: observe.scripts.map(change) } }
    : plan;
}

/** A folder and those above it, ending with the root. */
function foldersUpFrom(folder: string): string[] {
  const path = resolve(folder);
  return dirname(path) === path ? [path] : [path, ...foldersUpFrom(dirname(path))];
}
