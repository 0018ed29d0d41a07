/** A kernel as a Node addon: compiled by the system's C compiler, and kept in the user's cache. */
import { spawn, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { lstatSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { InputError } from "../../core/support/input-error.js";
import type { Expression } from "../kernels/code.js";
import type { Version } from "../kernels/kernel.js";
import { isTrusted, prune } from "./cache.js";
import { printC } from "./print-c.js";
import { COMPILER, type Toolchain } from "./toolchain.js";

type Addon = (memory: ArrayBuffer, a: number, b: number, c: number, d: number) => number;

/**
 * Runs in the cache. It compiles in the draft folder $1, and moves the kernel to $2. A shell does
 * this, since the thread that started it is busy stepping, or has ended. The draft is removed even
 * after Ctrl-C.
 */
const SCRIPT = `trap 'rm -rf "$1"' EXIT; trap exit HUP INT TERM; umask 077
(cd "$1" && ${COMPILER} -o addon kernel.c && sync addon) && mv "$1/addon" "$2"`;
/** A draft folder that is older than this belongs to a compiler that was killed. */
const LONGEST_COMPILE_MS = 60_000;
/**
 * A loaded kernel keeps five memory mappings until the process ends, and Node crashes once it has
 * the 65,530 that Linux allows. So a very long sweep of rules goes on in WebAssembly.
 */
const MOST_MAPPINGS = 30_000;

export class NativeKernel {
  private readonly source: string;
  private readonly name: string;
  private readonly file: string;
  private hasStartedCompiler = false;

  constructor(
    func: Expression,
    private readonly toolchain: Toolchain,
  ) {
    if (readFileSync("/proc/self/maps", "latin1").split("\n").length > MOST_MAPPINGS)
      throw new InputError("this process has no room for more native kernels.");
    this.source = printC(func, toolchain.lanes);
    this.name = `${hash("sha256", [SCRIPT, toolchain.macros, this.source].join("\n"))}.node`;
    this.file = join(toolchain.cache, this.name);
  }

  /** Null if the cache does not have the kernel. It throws if the kernel cannot be loaded. */
  load(): Version | null {
    const stats = lstatSync(this.file, { throwIfNoEntry: false });
    if (!stats) return null;
    try {
      if (!isTrusted(stats)) throw new Error(`other users can write to ${this.file}`);
      const addon: Addon = createRequire(import.meta.url)(this.file);
      return ({ buffer }) => addon.bind(null, buffer);
    } catch (error) {
      rmSync(this.file, { force: true });
      throw error;
    }
  }

  /** Starts the compiler, unless this or another thread has. It may outlive the process. */
  compileInBackground(): void {
    const { cache } = this.toolchain;
    if (this.hasStartedCompiler) return;
    const isCompiling = prune(cache).some(
      ({ name, age }) => name.startsWith(this.name) && age < LONGEST_COMPILE_MS,
    );
    if (isCompiling) return;
    this.hasStartedCompiler = true;
    spawn("sh", this.draft(), { cwd: cache, stdio: "ignore" })
      // Without the kernel, WebAssembly goes on.
      .on("error", () => {})
      .unref();
  }

  /** Waits for the compiler if need be. */
  loadOrCompile(): Version {
    try {
      return this.load() ?? this.compile();
    } catch (cause) {
      throw new InputError(`a native kernel failed: ${(cause as Error).message}`, { cause });
    }
  }

  private compile(): Version {
    prune(this.toolchain.cache);
    const { stderr, error } = spawnSync("sh", this.draft(), {
      cwd: this.toolchain.cache,
      encoding: "utf8",
    });
    const compiled = this.load();
    if (compiled) return compiled;
    throw error ?? new Error(`cc could not compile it (${stderr.split("\n", 1)[0]})`);
  }

  /** Writes the source to a new draft folder, and gives the shell's arguments for compiling it. */
  private draft(): string[] {
    const folder = mkdtempSync(`${this.file}-`);
    writeFileSync(join(folder, "kernel.c"), this.source);
    return ["-c", SCRIPT, "sh", basename(folder), this.name];
  }
}
