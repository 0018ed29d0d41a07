// What clusters and containers do to a program, by injection where it cannot be had for real.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { expandFolders } from "../../src/cli/result-folders.js";
import { defaultWorkers } from "../../src/run/pool/worker-count.js";
import { BIN, ROOT, scratch } from "../support/cli.js";
import { runConfig, tablesOf } from "../support/results.js";

const system = vi.hoisted(() => ({ files: {} }));

vi.mock("node:os", async (real) => ({ ...(await real()), availableParallelism: () => 64 }));
vi.mock("node:fs", async (real) => {
  const fs = await real();
  const readFileSync = (path, options) =>
    system.files[path] ?? fs.readFileSync(/cgroup/.test(path) ? "/no-such-file" : path, options);
  return { ...fs, readFileSync };
});

test.each([
  ["no control group", "", {}, 64],
  ["no quota", "0::/", { "cpu.max": "max 100000" }, 64],
  ["a fraction", "0::/", { "cpu.max": "150000 100000" }, 2],
  ["a parent's", "0::/a/b", { "a/cpu.max": "300000 100000", "a/b/cpu.max": "max 100000" }, 3],
  [
    "version 1, seen from inside",
    "5:cpuset:/x\n4:cpu,cpuacct:/docker/x",
    { "cpu/cpu.cfs_quota_us": "400000\n", "cpu/cpu.cfs_period_us": "100000\n" },
    4,
  ],
])("workers keep to a CPU quota: %s", (_, groups, files, workers) => {
  const below = Object.entries(files).map(([name, text]) => [`/sys/fs/cgroup/${name}`, text]);
  system.files = { "/proc/self/cgroup": groups, ...Object.fromEntries(below) };
  const seen = defaultWorkers();
  system.files = {};
  expect(seen).toBe(workers);
});

test("lifelab asks for the versions of Node that yargs does", () => {
  const enginesOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"))).engines;
  expect(enginesOf(ROOT)).toEqual(enginesOf(join(ROOT, "node_modules/yargs")));
});

test("globs for shards are expanded, with either slash", async () => {
  const dir = scratch({ "p (2)/1/m": "", "p (2)/2/m": "", "p (2)/log": "", "[x]/m": "" });
  const shards = [`${dir}/p (2)/1`, `${dir}/p (2)/2`].map((path) => path.replaceAll("\\", "/"));
  expect(await expandFolders([`${dir}/p (2)/*`])).toEqual(shards);
  expect(await expandFolders([`${dir}\\p (2)\\*`, `${dir}/[x]`])).toEqual([
    ...shards,
    `${dir}/[x]`,
  ]);
  await expect(expandFolders([`${dir}/q*`])).rejects.toThrow("no folder matches");
});

test.runIf(process.platform === "linux")("under ulimit -v the tables are the same", async () => {
  const config = { grid: ["plane", "torus:32x32"], soup: { size: "8x8" }, runs: 20, census: true };
  const cwd = scratch({ "a.json": JSON.stringify(config) });
  const command = [process.execPath, BIN, "run", "a.json", "--out=out", "--workers=16", "--quiet"];
  const limited = ["-c", 'ulimit -v 2000000 && exec "$@"', "sh", ...command];
  expect(spawnSync("sh", limited, { cwd, encoding: "utf8" })).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(tablesOf(join(cwd, "out"))).toEqual(tablesOf(await runConfig(config)));
});

test.runIf(process.platform === "linux")(
  "under ulimit -v, the states of small grids do not each take the memory of the largest",
  async () => {
    const cases = [
      { grid: "torus:16384x16384", runs: 1 },
      { grid: "torus:64x64", runs: 2000 },
    ];
    const dir = await runConfig({
      cases,
      soup: { size: "8x8" },
      max_generations: 1,
      series: false,
    });
    const command = [process.execPath, BIN, "export", dir, "--to", "npy", "--at", "0"];
    const limited = ["-c", 'ulimit -v 2000000 && exec "$@"', "sh", ...command];
    expect(spawnSync("sh", limited).status).toBe(0);
  },
);
