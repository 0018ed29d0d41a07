// What clusters, containers and Windows do to a program, by injection where it cannot be had for real.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { expandFolders } from "../../src/cli/folder-globs.js";
import { Output } from "../../src/report/output.js";
import { defaultWorkers } from "../../src/run/worker-count.js";
import { replaceFile } from "../../src/store/files/replace-file.js";
import { commitExtension, EXTENSION_FOLDER } from "../../src/store/swap.js";
import { BIN, ROOT, scratch } from "../support/cli.js";
import { runConfig, tablesOf } from "../support/results.js";

const system = vi.hoisted(() => ({ files: {} }));

vi.mock("node:os", async (real) => ({ ...(await real()), availableParallelism: () => 64 }));
vi.mock("node:fs", async (real) => {
  const fs = await real();
  const readFileSync = (path, options) =>
    system.files[path] ?? fs.readFileSync(/cgroup/.test(path) ? "/no-such-file" : path, options);
  return { ...fs, readFileSync, renameSync: vi.fn(fs.renameSync) };
});
vi.mock("node:fs/promises", async (real) => {
  const fs = await real();
  return { ...fs, rename: vi.fn(fs.rename) };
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

test("a rename is tried again while a scanner holds the file, and for no other cause", async () => {
  const dir = scratch({ a: "old" });
  const failOnce = (code) =>
    rename.mockRejectedValueOnce(Object.assign(new Error(code), { code, syscall: "rename" }));
  for (const code of ["EPERM", "EBUSY", "EACCES"]) failOnce(code);
  await replaceFile(join(dir, "a"), "new");
  failOnce("ENOSPC");
  await expect(replaceFile(join(dir, "a"), "newer")).rejects.toThrow("Free some space");
  expect([readdirSync(dir), readFileSync(join(dir, "a"), "utf8")]).toEqual([["a"], "new"]);
});

test("so are those that commit an extension, and that set a user's file aside", async () => {
  const real = renameSync.getMockImplementation();
  let calls = 0;
  renameSync.mockImplementation((from, to) => {
    if (calls++ % 2 === 0) throw Object.assign(new Error("busy"), { code: "EBUSY" });
    real(from, to);
  });
  onTestFinished(() => renameSync.mockImplementation(real));
  const dir = scratch({ [`${EXTENSION_FOLDER}/runs.csv`]: "more", "a.svg": "mine" });
  commitExtension(dir);
  await new Output(dir, () => {}).write("a.svg", async (file) => file.write("new"));
  const textOf = (name) => readFileSync(join(dir, name), "utf8");
  expect(["runs.csv", "a.kept-1.svg", "a.svg"].map(textOf)).toEqual(["more", "mine", "new"]);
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
