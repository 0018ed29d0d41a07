import { readdirSync, readFileSync } from "node:fs";
import type { Pattern } from "../../core/pattern.js";
import { plainName } from "../../core/support/nearest.js";
import { PACKAGE_ROOT } from "../../package.js";
import { parsePattern } from "../read.js";

const FOLDER = new URL("patterns/", PACKAGE_ROOT);

/** Other names of built-in patterns, in the form that `plainName` gives. */
const ALIASES: ReadonlyMap<string, string> = new Map([
  ["gosperglidergun", "gosper-gun"],
  ["simkinglidergun", "simkin-gun"],
  ["lightweightspaceship", "lwss"],
  ["middleweightspaceship", "mwss"],
  ["heavyweightspaceship", "hwss"],
  ["eater1", "eater"],
]);

export interface BuiltIn {
  readonly pattern: Pattern;
  /** "still life", "oscillator" and so on. */
  readonly kind: string;
  readonly description: string;
}

let names: readonly string[] | undefined;

export function builtInNames(): readonly string[] {
  names ??= readdirSync(FOLDER)
    .filter((file) => file.endsWith(".rle"))
    .map((file) => file.slice(0, -".rle".length))
    .sort();
  return names;
}

/** Finds a built-in pattern by name, ignoring letter case, spaces, hyphens and underscores. */
export function findBuiltIn(typed: string): BuiltIn | undefined {
  const plain = plainName(typed);
  const name = ALIASES.get(plain) ?? builtInNames().find((known) => plainName(known) === plain);
  return name === undefined ? undefined : readBuiltIn(name);
}

/** Each file has one comment line of the form `#C Kind: description`. */
export function readBuiltIn(name: string): BuiltIn {
  const text = readFileSync(new URL(`${name}.rle`, FOLDER), "utf8");
  const [, kind = "", description = ""] = /^#C ([^:]+): (.*)/m.exec(text) ?? [];
  return { pattern: parsePattern(text, name), kind: kind.toLowerCase(), description };
}
