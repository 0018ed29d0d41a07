import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { Output } from "../../src/report/output.js";
import { formatOwner, thisProcess } from "../../src/store/files/owner.js";
import { call, ROOT, scratch } from "../support/cli.js";

function resultFolder() {
  const dir = join(scratch(), "out");
  cpSync(join(ROOT, "test/fixtures/format-1"), dir, { recursive: true });
  mkdirSync(join(dir, "export"), { recursive: true });
  return dir;
}

test("a file of the user's is kept under another name, be it new or an export that was edited", async () => {
  const dir = resultFolder();
  const exported = (name) => join(dir, "export", name);
  const warnings = async () =>
    (await call(["export", dir, "--to", "xlsx"])).stderr.match(/kept as .*/g);
  writeFileSync(exported("results.xlsx"), "mine");
  expect(await warnings()).toEqual([`kept as ${exported("results.kept-1.xlsx")}.`]);
  expect(await warnings()).toBeNull();
  writeFileSync(exported("results.xlsx"), "edited");
  expect(await warnings()).toHaveLength(1);
  const kept = [1, 2].map((n) => readFileSync(exported(`results.kept-${n}.xlsx`), "utf8"));
  expect(kept).toEqual(["mine", "edited"]);
});

test("stale charts go, but for those that the user made or changed", async () => {
  const dir = resultFolder();
  const output = new Output(dir, expect.unreachable);
  for (const name of ["stale", "changed", "current"]) {
    await output.write(`charts/${name}.svg`, (file) => pipeline(["<svg/>"], file));
  }
  for (const name of ["changed", "mine"]) writeFileSync(join(dir, `charts/${name}.svg`), "mine");
  output.prune("charts", ["charts/current.svg"]);
  expect(readdirSync(join(dir, "charts")).sort()).toEqual([
    "changed.svg",
    "current.svg",
    "mine.svg",
  ]);
});

test.skipIf(process.platform !== "linux")(
  "the draft of a killed export goes with the next report",
  async () => {
    const dir = resultFolder();
    const [dead, live] = [{ ...thisProcess(), startTime: "1" }, thisProcess()].map(
      (owner) => `.lifelab-draft-a+${formatOwner(owner)}`,
    );
    for (const name of [dead, live]) writeFileSync(join(dir, "export", name), "half");
    await new Output(dir, expect.unreachable).write("report.html", (file) => pipeline([""], file));
    expect(readdirSync(join(dir, "export"))).toEqual([live]);
  },
);
