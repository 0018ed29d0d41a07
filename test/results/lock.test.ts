import { mkdirSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { FolderLock } from "../../src/results/lock.js";
import { scratch } from "../support/cli.js";

function lockFromElsewhere(dir) {
  mkdirSync(join(dir, ".lifelab"));
  const path = join(dir, ".lifelab/lock+77+1+1+other-node");
  writeFileSync(path, "");
  return path;
}

test("of two that ask at once, one gets the lock", async () => {
  const dir = scratch();
  const [first, second] = await Promise.allSettled([FolderLock.take(dir), FolderLock.take(dir)]);
  expect(second.reason.message).toContain(`process ${process.pid}`);
  first.value.release();
  expect(readdirSync(dir)).toEqual([]);
});

test("a holder on another machine is alive while its heart beats", async () => {
  const dir = scratch();
  const path = lockFromElsewhere(dir);
  const heart = setInterval(() => utimesSync(path, new Date(), new Date()), 20);
  onTestFinished(() => clearInterval(heart));
  await expect(FolderLock.take(dir)).rejects.toThrow("process 77 on other-node");
});

test("a long silent one is dead", async () => {
  const dir = scratch();
  utimesSync(lockFromElsewhere(dir), 0, 0);
  const lock = await FolderLock.take(dir);
  lock.removeDeadLocks();
  lock.release();
  expect(readdirSync(dir)).toEqual([]);
});
