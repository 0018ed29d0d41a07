import { existsSync, statSync } from "node:fs";
import { dirname, isAbsolute, resolve } from "node:path";
import { boundsOf, translate } from "../../core/cells.js";
import { parseFamilies } from "../../core/families/parse-families.js";
import { barePattern, type Pattern } from "../../core/pattern.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import { isApgcode, parseApgcode } from "../apgcode.js";
import type { ParseOptions } from "../pattern-text.js";
import { parsePattern } from "../read.js";
import { builtInNames, findBuiltIn } from "./built-ins.js";
import { readStandardInput, readText } from "./file.js";
import { isInline, readInline } from "./inline.js";
import { readSoup } from "./soups.js";

const STANDARD_INPUT = "stdin";

/** What a reference to a family of collisions begins with. */
export const COLLISIONS = /^\s*collisions?\s*:/i;

export interface ReadOptions extends ParseOptions {
  /** Called on each pattern. Its input errors are listed together with those of reading. */
  readonly check?: (pattern: Pattern) => void;
}

/** Reads one pattern. A glob gives a reader for each file, so that each error is reported. */
type Reader = () => Pattern;

/**
 * Reads patterns from built-in names, files, globs, `-`, apgcodes, soups and RLE, in order. Paths are
 * relative to `baseFolder`. One error lists every pattern that cannot be read.
 */
export async function readPatterns(
  references: readonly string[],
  baseFolder: string,
  options: ReadOptions = {},
): Promise<Pattern[]> {
  if (references.indexOf("-") !== references.lastIndexOf("-")) {
    throw new InputError('"-" is given twice, but standard input holds one pattern.');
  }
  const patterns: Pattern[] = [];
  const errors = new Set<string>();
  const record = (error: unknown): Reader[] => {
    if (!(error instanceof InputError)) throw error;
    errors.add(error.message);
    return [];
  };
  for (const reference of references) {
    for (const read of await readersOf(reference, baseFolder, {
      ...options,
      folder: baseFolder,
    }).catch(record)) {
      try {
        const pattern = read();
        options.check?.(pattern);
        patterns.push(pattern);
      } catch (error) {
        record(error);
      }
    }
  }
  if (errors.size === 0) return patterns;
  const list = [...errors].join("\n  ");
  throw new InputError(
    errors.size > 1 ? `${errors.size} patterns cannot be used:\n  ${list}` : list,
  );
}

/** Reads a pattern that is to be combined with others, so its own grid does not count. */
export async function readOnePattern(
  reference: string,
  baseFolder: string,
  options: ParseOptions,
): Promise<Pattern> {
  const patterns = await readPatterns([reference], baseFolder, { ...options, ignoreGrid: true });
  if (patterns.length === 1) return patterns[0]!;
  throw new InputError(`${quote(reference)} matches ${patterns.length} files. Name one of them.`);
}

export function namesFamily(reference: string): boolean {
  return COLLISIONS.test(reference) || parseFamilies(reference) !== undefined;
}

async function readersOf(
  reference: string,
  base: string,
  options: ParseOptions,
): Promise<Reader[]> {
  if (reference === "-") {
    const text = await readStandardInput(STANDARD_INPUT);
    return [() => parsePattern(text, STANDARD_INPUT, options)];
  }
  if (reference.trim() === "") throw new InputError("a pattern's name is empty.");
  const builtIn = findBuiltIn(reference);
  if (builtIn) return [() => builtIn.pattern];
  if (namesFamily(reference)) {
    throw new InputError(
      `${quote(reference)} is a family, and one pattern is needed here. ` +
        "lifelab analyze lists its members, each with RLE that can be used instead.",
    );
  }
  if (/^soup:/i.test(reference)) return [() => readSoup(reference)];
  if (isApgcode(reference)) return [() => readApgcode(reference, options)];
  if (isInline(reference) && !existsSync(resolve(base, reference))) {
    return [() => readInline(reference, options)];
  }
  const names = await filesOf(reference, base);
  return names.map((name) => () => {
    const path = resolve(base, name);
    return parsePattern(readText(path, name), name, { ...options, folder: dirname(path) });
  });
}

function readApgcode(apgcode: string, { typedRuleOfCode }: ParseOptions): Pattern {
  const cells = parseApgcode(apgcode, typedRuleOfCode);
  const bounds = boundsOf(cells);
  return barePattern(apgcode, translate(cells, -bounds.left, -bounds.top), bounds);
}

/** Returns the paths that a reference names. `gun [2].rle` is a glob only if no such file exists. */
async function filesOf(reference: string, base: string): Promise<string[]> {
  const path = resolve(base, reference);
  if (existsSync(path)) {
    if (!statSync(path).isDirectory()) return [reference];
    const example = `${reference.replace(/\/$/, "")}/*.rle`;
    throw new InputError(`${reference}: it is a folder. Name files in it, as in "${example}".`);
  }
  // A config written on Windows has backslashes, which other systems do not take as separators.
  if (reference.includes("\\") && !reference.includes("/")) {
    return filesOf(reference.replaceAll("\\", "/"), base);
  }
  if (/^https?:/i.test(reference) || !/[*?[{]/.test(reference)) throw notFound(reference);
  return matchGlob(reference, base);
}

async function matchGlob(reference: string, base: string): Promise<string[]> {
  // Brackets as in "copy (2)" are part of a name, unless the glob has an operator such as @(a|b).
  const escaped = /[?*+@!\\]\(/.test(reference) ? reference : reference.replace(/[()]/g, "\\$&");
  const absolute = isAbsolute(reference);
  // The library loads six more modules from outside the bundle, and few commands need it.
  const { glob } = await import("tinyglobby");
  const matches = await glob(escaped, { cwd: base, absolute, expandDirectories: false });
  if (matches.length === 0) {
    throw new InputError(`no file matches ${quote(reference)} in ${resolve(base)}.`);
  }
  const prefix = reference.startsWith("./") ? "./" : "";
  // Comparing UTF-8 bytes gives code-point order, which comparing JavaScript strings does not.
  return matches
    .map((path) => prefix + path)
    .sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
}

function notFound(reference: string): InputError {
  const name = quote(reference);
  if (/^https?:/i.test(reference)) {
    return new InputError(`${name} is a web address. Download the file, or pipe it to "-".`);
  }
  const hint = didYouMean(reference.replace(/\.\w+$/, ""), builtInNames());
  if (/[./]/.test(reference)) {
    const builtIn = hint.replace("mean", "mean the built-in");
    return new InputError(`${reference}: there is no such file.${builtIn || " Check the path."}`);
  }
  return new InputError(
    `there is no file or built-in pattern ${name}.${hint} "lifelab patterns" lists the built-in ones.`,
  );
}
