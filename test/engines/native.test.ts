// Native kernels and their cache. The contract test covers their cells in more rules.
import { execSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { findToolchain } from "../../src/engines/native/toolchain.js";
import { randomCells } from "../support/arbitraries.js";
import { lifelab, scratch } from "../support/cli.js";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, readFileSync: vi.fn(real.readFileSync) };
});

function hasToolchain() {
  try {
    return Boolean(findToolchain());
  } catch {
    return false;
  }
}

const { PATH } = process.env;
const FAILS_TO_COMPILE =
  'case "$*" in *-dM*) exec $CC "$@";; esac; printf "bad\\nmore" >&2; exit 1';
/** After so many cells a kernel looks into the cache, and after so many it starts the compiler. */
const [SOME_WORK, MUCH_WORK] = [4e9, 4e10];

/** Gives the test a cache of its own. `script` stands in for cc, and may call the real one as $CC. */
function machine(script = 'exec $CC "$@"') {
  const folder = scratch({ "bin/cc": `#!/bin/sh\necho "$*" >> "$LOG"\n${script}\n`, log: "" });
  fs.chmodSync(join(folder, "bin/cc"), 0o755);
  vi.stubEnv("CC", execSync("command -v cc", { encoding: "utf8", env: { PATH } }).trim());
  vi.stubEnv("PATH", `${join(folder, "bin")}:${PATH}`);
  vi.stubEnv("LOG", join(folder, "log"));
  vi.stubEnv("XDG_CACHE_HOME", join(folder, "cache"));
  vi.stubEnv("LIFELAB_KERNELS", "");
  const cache = join(folder, "cache/lifelab");
  return {
    folder,
    cache,
    entries: () => fs.readdirSync(cache).map((name) => join(cache, name)),
    log: () => fs.readFileSync(join(folder, "log"), "utf8"),
  };
}

/** A kernel that is quick to compile, in modules that have not yet looked for a compiler. */
async function freshKernel() {
  vi.resetModules();
  const { Kernels } = await import("../../src/engines/kernels/kernel.js");
  return new Kernels(0, (code) => code.parameter(0)).create([]);
}

const compile = async () => (await freshKernel()).waitForNative();
const userError = (text) => ({ name: "InputError", message: expect.stringContaining(text) });

describe.runIf(hasToolchain())("with a C compiler", () => {
  test.each([
    ["the widest vectors", undefined],
    ["AVX2", 'exec $CC "$@" -mno-avx512f'],
  ])("kernels with %s take over in the middle of a run", async (_, script) => {
    const { entries } = machine(script);
    vi.resetModules();
    const { Kernel } = await import("../../src/engines/kernels/kernel.js");
    const { createEngine } = await import("../../src/engines/create-engine.js");
    const count = vi.spyOn(Kernel.prototype, "count");
    for (const { rule = "B3/S23", grid, chances, sleeps } of [
      { grid: "plane" },
      { grid: "plane", rule: "12/34/3" },
      { grid: "klein:70*x45", sleeps: true },
      { grid: "torus:70x45", chances: { synchrony: 1, noise: 0.01 } },
    ]) {
      const setting = { rule: parseRule(rule).rule, grid: parseGrid(grid), chances };
      const history = (midway) => {
        const engine = createEngine(setting);
        engine.load(randomCells(1, { width: 70, height: 45 }));
        if (sleeps) engine.moveTo(engine.sleepingStepper());
        engine.advance(5);
        midway();
        engine.advance(300);
        return [engine.population, engine.cells()];
      };
      const inWebAssembly = history(() => {});
      expect(history(() => count.mock.contexts.at(-1).waitForNative())).toEqual(inWebAssembly);
    }
    expect(entries()).toHaveLength(4);
  });

  test("only much work starts the compiler, once, and less takes its kernel", async () => {
    const { entries, log } = machine();
    const [first, second] = [await freshKernel(), await freshKernel()];
    first.count(SOME_WORK - 1);
    expect(log()).toBe("");
    first.count(1);
    expect(entries()).toEqual([]);
    for (const kernel of [first, second]) kernel.count(MUCH_WORK);
    await vi.waitFor(() => expect(entries()).toEqual([expect.stringMatching(/\.node$/)]), 60_000);
    expect(fs.statSync(entries()[0]).mode & 0o077).toBe(0);
    const later = await freshKernel();
    later.count(SOME_WORK);
    expect(later.isNative).toBe(true);
    expect(log().match(/kernel\.c/g)).toHaveLength(1);
  });

  test("a damaged kernel is removed, and WebAssembly goes on", async () => {
    const { entries } = machine('case "$*" in *-dM*) exec $CC "$@";; esac; : > addon');
    const kernel = await freshKernel();
    kernel.count(MUCH_WORK);
    await vi.waitFor(() => expect(entries()).toEqual([expect.stringMatching(/\.node$/)]), 60_000);
    kernel.count(SOME_WORK);
    expect([kernel.isNative, entries()]).toEqual([false, []]);
    await expect(compile()).rejects.toMatchObject(userError("a native kernel failed"));
  });

  test.each([
    ["fails", FAILS_TO_COMPILE, "cc could not compile it (bad)"],
    [
      "is interrupted",
      'case "$*" in *-dM*) exec $CC "$@";; esac; kill -INT $PPID $$',
      "cc could not compile it",
    ],
  ])("a compiler that %s leaves nothing in the cache", async (_, script, message) => {
    const { entries } = machine(script);
    await expect(compile()).rejects.toMatchObject(userError(message));
    expect(entries()).toEqual([]);
  });

  test("another compiler or processor does not share a kernel", async () => {
    const { folder, entries } = machine();
    await compile();
    fs.writeFileSync(join(folder, "bin/cc"), '#!/bin/sh\nexec $CC "$@" -mno-bmi2\n');
    await compile();
    expect(entries()).toHaveLength(2);
  });

  test.each(["cache", "cache/lifelab", "the kernel"])(
    "nothing is loaded if others can write to %s",
    async (what) => {
      const { folder, entries } = machine();
      await compile();
      const path = what === "the kernel" ? entries()[0] : join(folder, what);
      fs.chmodSync(folder, 0o755);
      fs.chmodSync(path, 0o777);
      await expect(compile()).rejects.toMatchObject(userError(`other users can write to ${path}`));
    },
  );

  test("a cache that was made under umask 002 is used, in a home that others cannot enter", async () => {
    const { folder, entries } = machine();
    fs.mkdirSync(join(folder, "cache"));
    fs.chmodSync(join(folder, "cache"), 0o775);
    await compile();
    expect(entries()).toHaveLength(1);
  });

  test("an empty HOME puts no cache in the current folder", async () => {
    machine();
    vi.stubEnv("XDG_CACHE_HOME", "");
    vi.stubEnv("HOME", "");
    await expect(compile()).rejects.toMatchObject(userError("HOME is not an absolute path"));
  });

  test("the cache keeps its 500 newest entries", async () => {
    const { cache, entries } = machine();
    fs.mkdirSync(cache, { recursive: true, mode: 0o700 });
    for (let i = 0; i < 600; i++) fs.writeFileSync(join(cache, `${i}.node`), "");
    await compile();
    expect(entries()).toHaveLength(501);
  });

  test("a process with very many mappings loads no more kernels", async () => {
    machine();
    await compile();
    const kernel = await freshKernel();
    fs.readFileSync.mockReturnValueOnce("mapping\n".repeat(40_000));
    kernel.count(SOME_WORK);
    expect(kernel.isNative).toBe(false);
  });

  test("the command writes the same on either kernels, and refuses a choice before it replaces results", () => {
    const { folder, entries } = machine();
    fs.writeFileSync(join(folder, "soups.yaml"), "{ soup: { size: 16x16 }, runs: 20 }");
    const run = (kernels) => {
      vi.stubEnv("LIFELAB_KERNELS", kernels);
      const args = ["run", "soups.yaml", "--out", "out", "--force", "--workers", "1"];
      const { status, stderr } = lifelab(args, { cwd: folder });
      return [status === 0 ? "" : stderr, fs.readFileSync(join(folder, "out/runs.csv"), "utf8")];
    };
    const [, table] = run("wasm");
    expect(run("native")).toEqual(["", table]);
    expect(entries()).toHaveLength(1);
    expect(run("avx")).toEqual([expect.stringContaining("must be wasm or native"), table]);
    fs.writeFileSync(join(folder, "bin/cc"), "#!/bin/sh\nexit 127\n");
    expect(run("native")).toEqual([expect.stringContaining("no working C compiler"), table]);
  });

  test.each([
    [undefined, /^Kernels: native, with vectors of (256|512) bits\.$/],
    [FAILS_TO_COMPILE, /^Kernels: WebAssembly, as .* cc could not compile it \(bad\)$/],
  ])("verify's line says which kernels are in use", async (script, line) => {
    machine(script);
    vi.resetModules();
    const { describeKernels } = await import("../../src/engines/kernel-choice.js");
    expect(describeKernels()).toMatch(line);
  });
});
