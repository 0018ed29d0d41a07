import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { createRequire, syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { FolderLock } from "../../src/store/files/lock.js";
import { formatOwner, thisProcess } from "../../src/store/files/owner.js";
import { scratch } from "../support/cli.js";

function lockFromElsewhere(dir) {
  mkdirSync(join(dir, ".lifelab"));
  const path = join(dir, ".lifelab/lock+77+1+1+other-node");
  writeFileSync(path, "");
  return path;
}

function keepBeating(path) {
  const timer = setInterval(() => utimesSync(path, new Date(), new Date()), 20);
  onTestFinished(() => clearInterval(timer));
}

test("a process is refused the lock that it holds", async () => {
  const dir = scratch();
  const lock = await FolderLock.take(dir);
  await expect(FolderLock.take(dir)).rejects.toThrow(`process ${process.pid}`);
  lock.release();
  expect(readdirSync(dir)).toEqual([]);
});

test("of processes that have all found the folder free, one gets the lock", async () => {
  const [dir, gate] = [scratch(), scratch()];
  const racers = [1, 2, 3].map(() => fork("test/support/lock-racer.js", [dir, gate, "3"]));
  for (const racer of racers) onTestFinished(() => void racer.kill());
  const said = await Promise.all(racers.map(async (racer) => (await once(racer, "message"))[0]));
  const refusal = expect.stringContaining("is in use");
  expect(said.sort()).toEqual([refusal, refusal, "won"]);
});

describe("without /proc", () => {
  const fs = createRequire(import.meta.url)("node:fs");

  beforeEach(() => {
    const { readFileSync } = fs;
    vi.spyOn(fs, "readFileSync").mockImplementation((path, options) =>
      readFileSync(String(path).replace(/^\/proc/, "/no-proc"), options),
    );
    syncBuiltinESMExports();
    return () => {
      vi.restoreAllMocks();
      syncBuiltinESMExports();
    };
  });

  function lockOf(dir, pid) {
    mkdirSync(join(dir, ".lifelab"));
    const path = join(dir, `.lifelab/lock+${formatOwner({ ...thisProcess(), pid })}`);
    writeFileSync(path, "");
    return path;
  }

  test.each([
    ["another process", process.ppid],
    ["this process", process.pid],
  ])("a silent lock is dead, though its id now belongs to %s", async (_, pid) => {
    const dir = scratch();
    expect(thisProcess().startTime).toBe("");
    lockOf(dir, pid);
    // Each look at the clock finds it ten seconds on.
    let looks = 0;
    vi.spyOn(performance, "now").mockImplementation(() => 10_000 * looks++);
    const lock = await FolderLock.take(dir);
    expect(readdirSync(join(dir, ".lifelab"))).toHaveLength(1);
    lock.release();
    expect(readdirSync(dir)).toEqual([]);
  });

  test("a lock with a heartbeat is alive", async () => {
    const dir = scratch();
    keepBeating(lockOf(dir, process.ppid));
    await expect(FolderLock.take(dir)).rejects.toThrow(`process ${process.ppid}`);
  });
});

test("a holder on another machine is alive while it has a heartbeat", async () => {
  const dir = scratch();
  keepBeating(lockFromElsewhere(dir));
  await expect(FolderLock.take(dir)).rejects.toThrow("process 77 on other-node");
});

test("a long silent one is dead", async () => {
  const dir = scratch();
  utimesSync(lockFromElsewhere(dir), 0, 0);
  const lock = await FolderLock.take(dir);
  lock.release();
  expect(readdirSync(dir)).toEqual([]);
});
