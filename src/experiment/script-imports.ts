// Finds the local files that a user's script imports, without running it. Packages are not followed.
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { extname, isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import jsTokens, { type Token } from "js-tokens";
import { InputError } from "../core/support/input-error.js";

/** The real paths of all that a script imports, directly or not, in the order of first mention. */
export function localImports(script: string): string[] {
  const files = new Set([realpathSync(script)]);
  // A set's iterator also visits the members that are added on the way.
  for (const file of files) {
    if ([".json", ".node", ".wasm"].includes(extname(file))) continue;
    for (const specifier of specifiersIn(file)) {
      const imported = isLocal(specifier) ? resolveImport(specifier, file) : null;
      if (imported !== null) files.add(imported);
    }
  }
  return [...files].slice(1);
}

function isLocal(specifier: string): boolean {
  return /^(\.|#|file:)/.test(specifier) || isAbsolute(specifier);
}

/** Null if there is no such file. If the script needs it, loading the script will say so. */
function resolveImport(specifier: string, importer: string): string | null {
  try {
    // `import` takes a URL. `require` takes a path, and completes its extension.
    const asUrl = fileURLToPath(new URL(specifier, pathToFileURL(importer)));
    const isFile = !specifier.startsWith("#") && existsSync(asUrl);
    return createRequire(importer).resolve(isFile ? asUrl : specifier);
  } catch {
    return null;
  }
}

/** The names in `import "x"`, `from "x"`, `import("x")` and `require("x")`. */
function* specifiersIn(file: string): Generator<string> {
  const tokens = [...jsTokens(readFileSync(file, "utf8"))].filter(
    ({ type }) => !/Comment|WhiteSpace|LineTerminator/.test(type),
  );
  const textAt = (from: number, count: number): string =>
    tokens
      .slice(Math.max(0, from), from + count)
      .map(({ value }) => value)
      .join(" ");
  for (const [index, { value: word }] of tokens.entries()) {
    if (!["import", "from", "require"].includes(word)) continue;
    if ([".", "?.", "function"].includes(textAt(index - 1, 1))) continue;
    const name = stringOf(tokens[index + 1]);
    if (name !== null) yield name;
    if (word === "from" || textAt(index + 1, 1) !== "(") continue;
    const isUrl = textAt(index + 2, 3) === "new URL (";
    const at = index + (isUrl ? 5 : 2);
    const argument = stringOf(tokens[at]);
    if (argument === null || ![")", ","].includes(textAt(at + 1, 1))) {
      throw new InputError(
        `${file} calls ${word}() with a computed name, so a change to the imported file would go ` +
          `unnoticed. Write the name out, as in ${word}("./helper.js").`,
      );
    }
    yield isUrl ? `./${argument}` : argument;
  }
}

function stringOf(token: Token | undefined): string | null {
  const isString = token?.type === "StringLiteral" || token?.type === "NoSubstitutionTemplate";
  return isString ? token.value.slice(1, -1).replaceAll("\\\\", "\\") : null;
}
