// How the file systems of Windows and macOS differ, simulated by wrapping Node's functions.
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { writeNamedFile } from "../../src/store/index.js";
import { scratch } from "../support/cli.js";
import { resultsOf, runConfig, runInto } from "../support/results.js";

/** The codes with which the next renames fail. */
const failures = await vi.hoisted(async () => {
  const { default: fs } = await import("node:fs");
  const { basename, dirname, join } = await import("node:path");
  const { syncBuiltinESMExports } = await import("node:module");
  const { lstatSync, renameSync } = fs;
  const codes = [];
  fs.renameSync = (from, to) => {
    const code = codes.shift();
    if (code) throw Object.assign(new Error(code), { code, syscall: "rename" });
    renameSync(from, to);
  };
  fs.lstatSync = (path, options) => {
    const names = fs.existsSync(dirname(path)) ? fs.readdirSync(dirname(path)) : [];
    const name = names.find((each) => each.toLowerCase() === basename(path).toLowerCase());
    return lstatSync(name ? join(dirname(path), name) : path, options);
  };
  syncBuiltinESMExports();
  return codes;
});

const CONFIG = { grid: "torus:8x8", soup: {}, runs: 2 };

test("a user's file is safe where names ignore case", async () => {
  const mine = scratch({ "Summary.csv": "mine" });
  await expect(runInto(mine, CONFIG, { force: true })).rejects.toThrow(
    "summary.csv is not lifelab's",
  );
  const results = await runConfig(CONFIG);
  writeFileSync(join(results, "CENSUS.CSV"), "mine");
  const extending = runInto(results, { ...CONFIG, census: true }, { extend: true });
  await expect(extending).rejects.toThrow("census.csv is not lifelab's");
});

test("a rename is tried again while a virus scanner holds the file, and for no other cause", async () => {
  const dir = scratch({ a: "old" });
  failures.push("EPERM", "EBUSY", "EACCES");
  await writeNamedFile(join(dir, "a"), "new");
  expect(failures).toEqual([]);
  failures.push("ENOSPC");
  await expect(writeNamedFile(join(dir, "a"), "newer")).rejects.toThrow("Free some space");
  expect([readdirSync(dir), readFileSync(join(dir, "a"), "utf8")]).toEqual([["a"], "new"]);
});

test("an extension that fails at any rename loses nothing, and is finished by the next run", async () => {
  // A higher limit that no run met needs no worker, which would take most of the test's time.
  const larger = { ...CONFIG, max_generations: 200_000 };
  const fresh = resultsOf(await runConfig(larger));
  const edited = await runConfig(CONFIG);
  writeFileSync(join(edited, "summary.csv"), "edited");
  let stops = 0;
  for (let isStopped = true; isStopped; stops++) {
    const dir = scratch();
    cpSync(edited, dir, { recursive: true });
    failures.push(...Array(stops).fill(null), "EIO");
    await runInto(dir, larger, { extend: true }).catch((error) =>
      expect(error.message).toContain("EIO"),
    );
    isStopped = failures.splice(0).length === 0;
    await runInto(dir, larger, { extend: true });
    expect(resultsOf(dir)).toEqual(fresh);
    expect(readFileSync(join(dir, "summary.kept-1.csv"), "utf8")).toBe("edited");
  }
  expect(stops).toBeGreaterThan(8);
});
