/** A kernel as a Node addon: compiled by the system's C compiler, and kept in the user's cache. */
import { spawn, spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { lstatSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { InputError } from "../../core/support/input-error.js";
import type { Expression } from "../kernels/code.js";
import type { Version } from "../kernels/kernel.js";
import { isTrusted, prune } from "./cache.js";
import { printC } from "./print-c.js";
import { COMPILER, type Toolchain } from "./toolchain.js";

type Addon = (memory: ArrayBuffer, a: number, b: number, c: number, d: number) => number;

/**
 * It runs in a draft folder, and is given the kernel's file name. A shell does the renaming, since
 * the thread that started it is busy stepping, or has ended.
 */
const SCRIPT = `umask 077; ${COMPILER} -o addon kernel.c && sync addon && mv addon "../$1"; rm -r "$PWD"`;
/** A draft folder that is older than this belongs to a compiler that was killed. */
const LONGEST_COMPILE_MS = 60_000;

export class NativeKernel {
  private readonly source: string;
  private readonly name: string;
  private readonly file: string;
  private hasStartedCompiler = false;

  constructor(
    func: Expression,
    private readonly toolchain: Toolchain,
  ) {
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
    spawn("sh", ["-c", SCRIPT, "sh", this.name], { cwd: this.draft(), stdio: "ignore" })
      // Without the kernel, WebAssembly goes on.
      .on("error", () => {})
      .unref();
  }

  /** Waits for the compiler if need be. */
  loadOrCompile(): Version {
    const cached = this.load();
    if (cached) return cached;
    prune(this.toolchain.cache);
    const { stderr, error } = spawnSync("sh", ["-c", SCRIPT, "sh", this.name], {
      cwd: this.draft(),
    });
    const compiled = this.load();
    if (!compiled) throw new InputError(`cc could not compile a kernel: ${error ?? stderr}`.trim());
    return compiled;
  }

  private draft(): string {
    const folder = mkdtempSync(`${this.file}-`);
    writeFileSync(join(folder, "kernel.c"), this.source);
    return folder;
  }
}
