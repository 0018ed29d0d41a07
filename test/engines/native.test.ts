// Native kernels, as the command uses them. The contract test covers their cells in more rules.
import { execSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { findToolchain } from "../../src/engines/native/toolchain.js";
import { lifelab, scratch } from "../support/cli.js";

function hasToolchain() {
  try {
    return Boolean(findToolchain());
  } catch {
    return false;
  }
}

/** A folder with a cache of its own. `script` stands in for cc, and may call the real one as $CC. */
function machine(script = 'exec $CC "$@"') {
  const folder = scratch({ "bin/cc": `#!/bin/sh\n${script}\n` });
  chmodSync(join(folder, "bin/cc"), 0o755);
  const env = {
    ...process.env,
    CC: execSync("command -v cc", { encoding: "utf8" }).trim(),
    PATH: `${join(folder, "bin")}:${process.env.PATH}`,
    XDG_CACHE_HOME: join(folder, "cache"),
  };
  const cache = join(folder, "cache/lifelab");
  const run = (config, kernels = "") => {
    writeFileSync(join(folder, "config.json"), JSON.stringify({ ...config, series: { runs: 2 } }));
    const args = ["run", "config.json", "--out", "out", "--force", "--workers", "1"];
    return lifelab(args, { cwd: folder, env: { ...env, LIFELAB_KERNELS: kernels } });
  };
  const written = () =>
    ["runs.csv", "series.csv"].map((table) => readFileSync(join(folder, "out", table), "utf8"));
  const tables = (config, kernels) => {
    expect(run(config, kernels).status).toBe(0);
    return written();
  };
  const kernels = () => readdirSync(cache).map((name) => join(cache, name));
  return { folder, cache, env, run, written, tables, kernels };
}

const SHORT = { soup: { size: "16x16" }, runs: 3 };
/** Enough work to start the compiler. */
const LONG = {
  rule: "B34/S34",
  grid: "torus:1024x1024",
  soup: { density: 0.5 },
  runs: 1,
  max_generations: 45_000,
};
const FAILS_TO_COMPILE = 'case "$*" in *-dM*) exec $CC "$@";; esac; echo broken >&2; exit 1';

describe.runIf(hasToolchain())("with a C compiler", () => {
  test.each([
    ["the widest vectors", undefined],
    ["AVX2", 'exec $CC "$@" -mno-avx512f'],
  ])("native kernels with %s write what WebAssembly does", (_, script) => {
    const { tables, kernels } = machine(script);
    const config = {
      soup: { density: 0.3 },
      runs: 2,
      max_generations: 2500,
      cases: [
        { grid: "plane", runs: 30 },
        { grid: "plane", rule: "12/34/3" },
        { grid: "klein:213*x203" },
        { grid: "torus:70x45", noise: 0.001 },
      ],
    };
    expect(tables(config, "native")).toEqual(tables(config, "wasm"));
    // The Klein bottle has a dense kernel and a sleeping one.
    expect(kernels()).toHaveLength(5);
  });

  test("short work starts no compiler", () => {
    const { folder, tables } = machine("touch called; exit 1");
    tables(SHORT);
    expect(readdirSync(folder)).not.toContain("called");
  });

  test("long work compiles a kernel once, which then takes over in the middle of a run", async () => {
    const { folder, tables, kernels } = machine(
      'echo "$*" >> "$XDG_CACHE_HOME/../log"; exec $CC "$@"',
    );
    const first = tables(LONG);
    await vi.waitFor(() => expect(kernels()).toEqual([expect.stringMatching(/\.node$/)]), 60_000);
    expect(statSync(kernels()[0]).mode & 0o077).toBe(0);
    expect(tables(LONG)).toEqual(first);
    expect(readFileSync(join(folder, "log"), "utf8").match(/kernel\.c/g)).toHaveLength(1);

    // Only a run that tries to load the kernel can find it damaged.
    writeFileSync(kernels()[0], "");
    const short = { ...LONG, max_generations: 5000 };
    expect(tables(short)).toEqual(tables(short, "wasm"));
    expect(kernels()).toEqual([]);
  });

  test("if compiling fails, a run goes on, unless native kernels were asked for", () => {
    const { run } = machine(FAILS_TO_COMPILE);
    expect(run(LONG).status).toBe(0);
    expect(run(SHORT, "native").stderr).toContain("cc could not compile a kernel: broken");
  });

  test("another compiler or processor does not share a kernel", () => {
    const { folder, tables, kernels } = machine();
    tables(SHORT, "native");
    writeFileSync(join(folder, "bin/cc"), '#!/bin/sh\nexec $CC "$@" -mno-bmi2\n');
    tables(SHORT, "native");
    expect(kernels()).toHaveLength(2);
  });

  test.each(["cache", "cache/lifelab", "the kernel"])(
    "nothing is loaded if others can write to %s",
    (what) => {
      const { folder, run, tables, kernels } = machine();
      tables(SHORT, "native");
      const path = what === "the kernel" ? kernels()[0] : join(folder, what);
      chmodSync(path, 0o777);
      expect(run(SHORT, "native").stderr).toContain(`other users can write to ${path}`);
    },
  );

  test("the cache keeps its 500 newest entries", () => {
    const { cache, tables, kernels } = machine();
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    for (let i = 0; i < 600; i++) writeFileSync(join(cache, `${i}.node`), "");
    tables(SHORT, "native");
    expect(kernels()).toHaveLength(501);
  });

  test("a choice that cannot be met is refused before earlier results are replaced", () => {
    const { run, tables, written } = machine("exit 127");
    const before = tables(SHORT);
    expect(run(SHORT, "native").stderr).toContain("no working C compiler");
    expect(run(SHORT, "avx").stderr).toContain("must be wasm or native");
    expect(written()).toEqual(before);
  });

  test.each([
    [undefined, /^Kernels: native, with vectors of (256|512) bits\.$/m],
    [FAILS_TO_COMPILE, /^Kernels: WebAssembly, as cc could not compile/m],
  ])("verify says which kernels are in use", (script, line) => {
    const { status, stdout } = lifelab(["verify"], { env: machine(script).env });
    expect([status, stdout]).toEqual([0, expect.stringMatching(line)]);
  });
});
