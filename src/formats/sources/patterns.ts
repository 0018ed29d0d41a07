import { existsSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { boundsOf, translate } from "../../core/cells.js";
import { barePattern, type Pattern } from "../../core/pattern.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import { isApgcode, parseApgcode } from "../apgcode.js";
import { parsePattern } from "../read.js";
import type { ParseOptions } from "../source.js";
import { builtInNames, findBuiltIn } from "./built-ins.js";
import { readStandardInput, readText } from "./file.js";
import { isInline, readInline } from "./inline.js";

const STANDARD_INPUT = "stdin";

export interface ReadOptions extends ParseOptions {
  /** Called on each pattern. Its input errors are listed together with those of reading. */
  readonly check?: (pattern: Pattern) => void;
}

/** Reads one pattern. A glob is many of these, so that each can fail by itself. */
type Reader = () => Pattern | Promise<Pattern>;

/**
 * The patterns of built-in names, files, globs, `-`, apgcodes, soups and RLE, in order. Paths are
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
  const faults = new Set<string>();
  const note = (error: unknown): Reader[] => {
    if (!(error instanceof InputError)) throw error;
    faults.add(error.message);
    return [];
  };
  for (const reference of references) {
    for (const read of await readersOf(reference, baseFolder, options).catch(note)) {
      try {
        const pattern = await read();
        options.check?.(pattern);
        patterns.push(pattern);
      } catch (error) {
        note(error);
      }
    }
  }
  if (faults.size === 0) return patterns;
  const list = [...faults].join("\n  ");
  throw new InputError(
    faults.size > 1 ? `${faults.size} patterns cannot be used:\n  ${list}` : list,
  );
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
  if (/^soup:/i.test(reference)) {
    const { readSoup } = await import("./soups.js");
    return [() => readSoup(reference)];
  }
  if (isApgcode(reference)) return [() => readApgcode(reference, options)];
  if (isInline(reference) && !existsSync(resolve(base, reference))) {
    return [() => readInline(reference, options)];
  }
  const names = await filesOf(reference, base);
  return names.map(
    (name) => () => parsePattern(readText(resolve(base, name), name), name, options),
  );
}

function readApgcode(apgcode: string, { typedStates = [] }: ParseOptions): Pattern {
  const cells = parseApgcode(apgcode, new Set(typedStates).size === 1 ? typedStates[0] : 2);
  const bounds = boundsOf(cells);
  return barePattern(apgcode, translate(cells, -bounds.left, -bounds.top), bounds);
}

/** Paths as the reference reaches them. A file wins over a glob: `gun (2).rle` may be either. */
async function filesOf(reference: string, base: string): Promise<string[]> {
  const path = resolve(base, reference);
  if (existsSync(path)) {
    if (!statSync(path).isDirectory()) return [reference];
    const glob = `${reference.replace(/\/$/, "")}/*.rle`;
    throw new InputError(`${reference}: it is a folder. Name files in it, as in "${glob}".`);
  }
  // A config written on Windows has backslashes, which are no separators elsewhere.
  if (reference.includes("\\") && !reference.includes("/")) {
    return filesOf(reference.replaceAll("\\", "/"), base);
  }
  if (/^https?:/i.test(reference) || !/[*?[{]/.test(reference)) throw notFound(reference);
  return matchGlob(reference, base);
}

async function matchGlob(reference: string, base: string): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  // Brackets as in "copy (2)" are part of a name, unless the glob has an operator such as @(a|b).
  const escaped = /[?*+@!\\]\(/.test(reference) ? reference : reference.replace(/[()]/g, "\\$&");
  const matches = await glob(escaped, { cwd: base, absolute: true, expandDirectories: false });
  if (matches.length === 0) {
    throw new InputError(`no file matches ${quote(reference)} in ${resolve(base)}.`);
  }
  const prefix = reference.startsWith("./") ? "./" : "";
  const reached = (path: string): string =>
    isAbsolute(reference) ? path : prefix + relative(base, path).replaceAll(sep, "/");
  // UTF-8 bytes sort in code-point order, which JavaScript's strings do not.
  return matches.map(reached).sort((a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b)));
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
