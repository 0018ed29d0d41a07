// How paths are spelled in output. What people share must not hold an absolute path.

import { relative, resolve, sep, win32 } from "node:path";
import { quote } from "shlex";

/** With forward slashes on every system. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Cuts an absolute path of any system down to its file name. Any other name is unchanged. */
export function shareableName(name: string): string {
  return win32.isAbsolute(name) ? win32.basename(name) : name;
}

/**
 * Returns a function that renames the absolute paths among `names`. A file in `folder` gets its
 * path from there. Any other gets its file name, with as many folders as tell it from the rest.
 */
export function shareableNames(names: readonly string[], folder: string): (name: string) => string {
  const endingsOf = (name: string): string[] =>
    name.split(/[/\\]/).map((_, index, parts) => parts.slice(-index - 1).join("/"));
  const uses = new Map<string, number>();
  for (const ending of [...new Set(names)].flatMap(endingsOf)) {
    uses.set(ending, (uses.get(ending) ?? 0) + 1);
  }
  return (name) => {
    if (!win32.isAbsolute(name)) return name;
    if (resolve(name).startsWith(resolve(folder) + sep)) return pathFrom(folder, name);
    return (
      endingsOf(name)
        .slice(0, -1)
        .find((ending) => uses.get(ending) === 1) ?? shareableName(name)
    );
  };
}

/** Spells a path so that it cannot be mistaken for a flag. */
export function asOperand(path: string): string {
  return /^-./s.test(path) ? `./${path}` : path;
}

/** A path in a command that the user is told to type on this machine. */
export function typedPath(path: string): string {
  const operand = asOperand(path);
  const word = quote(operand);
  return process.platform === "win32" && word !== operand ? `"${operand}"` : word;
}

/** The longest of `names` that an absolute path ends with. Undefined for any other text. */
export function nameOfPath(path: string, names: ReadonlySet<string>): string | undefined {
  if (!win32.isAbsolute(path)) return undefined;
  const endings = path.split(/[/\\]/).map((_, index, parts) => parts.slice(index).join("/"));
  return endings.find((ending) => names.has(ending));
}
