import { cpSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { Output } from "../../src/report/output.js";
import { signatureOf, thisProcess } from "../../src/store/files/owner.js";
import { ROOT, scratch } from "../support/cli.js";
import { call } from "./support.js";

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

test("the first release's report is replaced, but not a chart that was edited after it", async () => {
  const dir = resultFolder();
  const figures = ["old", "edited"].map((id) => `<figure class="chart" id="figure-${id}">`);
  const page = `<meta name="generator" content="lifelab 0.1.0">color-scheme: only light;${figures}`;
  mkdirSync(join(dir, "charts"));
  const files = { "charts/old.svg": "<svg/>", "report.html": page, "charts/edited.svg": "<svg/>" };
  for (const [time, [name, text]] of Object.entries(files).entries()) {
    writeFileSync(join(dir, name), text);
    utimesSync(join(dir, name), time, time);
  }
  const warnings = [];
  const output = new Output(dir, (warning) => warnings.push(warning));
  for (const name of Object.keys(files))
    await output.write(name, (file) => pipeline(["new"], file));
  expect(warnings).toEqual([expect.stringContaining("edited.kept-1.svg")]);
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
  () => {
    const dir = resultFolder();
    const [dead, live] = [{ ...thisProcess(), startTime: "1" }, thisProcess()].map(
      (owner) => `.lifelab-draft-a+${signatureOf(owner)}`,
    );
    for (const name of [dead, live]) writeFileSync(join(dir, "export", name), "half");
    new Output(dir, expect.unreachable);
    expect(readdirSync(join(dir, "export"))).toEqual([live]);
  },
);
