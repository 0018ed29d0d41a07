import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { InputError } from "../../core/support/input-error.js";
import { readText } from "../../formats/sources/file.js";
import { describe } from "./arguments.js";

/** A user's module. It adds the file and line to the module's errors. */
export class ScriptFile {
  private readonly source: string;
  private readonly path: string;
  private readonly url: string;

  constructor(
    path: string,
    private readonly shownPath: string,
  ) {
    this.source = readText(path);
    this.path = realpathSync(path);
    // Node caches a module by its URL, and the file may be edited while the process lives.
    this.url = `${pathToFileURL(this.path)}?${hash("sha256", this.source).slice(0, 16)}`;
  }

  async importDefault(): Promise<unknown> {
    try {
      return (await import(this.url)).default;
    } catch (error) {
      throw this.fault("it could not be loaded:", error);
    }
  }

  /** Names the innermost of this file's lines in the error's stack, or else the function's first. */
  fault(what: string, error: unknown, script?: unknown): InputError {
    const line = this.lineOf(error);
    const place = line ? `${this.shownPath}:${line}` : this.placeOf(script);
    const cause = error instanceof Error ? `${error.name}: ${error.message}` : describe(error);
    const isCommonJs = /^SyntaxError: (Unexpected token 'export'|Cannot use import)/.test(cause);
    const advice = isCommonJs ? ". If Node takes the file for CommonJS, end its name in .mjs." : "";
    return new InputError(`${place}: ${what} ${cause}${advice}`);
  }

  /** File and line of a function, as far as they can be told. */
  placeOf(script: unknown): string {
    const text = String(script).replaceAll("\r\n", "\n");
    const own = typeof script === "function" ? this.source.indexOf(text) : -1;
    const index = own >= 0 ? own : this.source.search(/\bexport\b.*\bdefault\b/);
    if (index < 0 || script === undefined) return this.shownPath;
    return `${this.shownPath}:${this.source.slice(0, index).split("\n").length}`;
  }

  private lineOf(error: unknown): string | undefined {
    if (!(error instanceof Error)) return undefined;
    for (const frame of error.stack?.split("\n") ?? []) {
      const name = [this.url, this.path].find((name) => frame.includes(`${name}:`));
      const line = name && /^\d+/.exec(frame.split(`${name}:`)[1]!)?.[0];
      if (line) return line;
    }
    return error instanceof SyntaxError ? this.lineOfSyntaxError() : undefined;
  }

  /** Node prints the place of a module's syntax error, but does not put it in the error. */
  private lineOfSyntaxError(): string | undefined {
    const { stderr } = spawnSync(process.execPath, ["--input-type=module", "--check"], {
      input: this.source,
      encoding: "utf8",
    });
    return /^\[stdin\]:(\d+)/m.exec(stderr ?? "")?.[1];
  }
}
