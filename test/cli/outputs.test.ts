// What lifelab writes must not destroy an input, mislead a later reader or reveal a path.
import { spawnSync } from "node:child_process";
import {
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, join } from "node:path";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { BIN, call, scratch } from "../support/cli.js";
import { digests } from "../support/results.js";

const BLINKER = "x = 3, y = 1\n3o!\n";
const PROJECT = {
  "a.yaml":
    "patterns: [q.rle]\nrule: life.rules\nobserve: {at: 1, measures: [./m.mjs]}\n" +
    "max_generations: 100\nexpect: [{period: 2}]",
  "q.rle": BLINKER,
  "life.rules":
    "A dead cell with 3 live neighbours becomes alive.\n" +
    "A live cell with 2 or 3 live neighbours survives.\nAll other cells die.\n",
  "m.mjs": 'export { default } from "./lib/count.mjs";',
  "lib/count.mjs": "export default (world) => world.population;",
};
const onPosix = process.platform !== "win32";

function shell(line, cwd) {
  return spawnSync("sh", ["-c", line, "sh", process.execPath, BIN], { cwd, encoding: "utf8" });
}

describe.runIf(onPosix)("no output replaces an input", () => {
  test("--junit and -o refuse every file that was read, under any name", async () => {
    const cwd = scratch(PROJECT);
    expect((await call(["run", "a.yaml", "--out", "old"], cwd)).status).toBe(0);
    symlinkSync("q.rle", join(cwd, "soft.rle"));
    linkSync(join(cwd, "q.rle"), join(cwd, "hard.rle"));
    symlinkSync("old", join(cwd, "alias"));
    symlinkSync("results/a/runs.csv", join(cwd, "dangling"));
    const before = [
      readdirSync(cwd),
      digests(join(cwd, "old")),
      digests(cwd, /^[\w.]+\.\w+$|^lib/),
    ];
    const spellings = ["q.rle", "./lib/../q.rle", join(cwd, "q.rle"), "soft.rle", "hard.rle"];
    const results = [
      "old/runs.csv",
      "alias/summary.csv",
      "old/manifest.json",
      "old/.lifelab-written.jsonl",
    ];
    const lines = [
      ...[...Object.keys(PROJECT), ...spellings, ...results, "dangling", "results"].map((file) => [
        "run",
        "a.yaml",
        "--junit",
        file,
      ]),
      ...[...spellings, ...results, "life.rules"].map((file) => [
        "show",
        "q.rle",
        "--rule",
        "life.rules",
        "--format",
        "rle",
        "-o",
        file,
      ]),
    ];
    for (const line of lines) {
      const { status, stderr } = await call(line, cwd);
      expect([status, stderr], line.join(" ")).toEqual([
        1,
        expect.stringContaining("Name another file"),
      ]);
    }
    expect([
      readdirSync(cwd),
      digests(join(cwd, "old")),
      digests(cwd, /^[\w.]+\.\w+$|^lib/),
    ]).toEqual(before);
  });

  test("nor the file behind standard input", () => {
    const cwd = scratch({ "q.rle": BLINKER });
    expect(shell('"$@" show - --generation 1 -o q.rle < q.rle', cwd).status).toBe(1);
    expect(readFileSync(join(cwd, "q.rle"), "utf8")).toBe(BLINKER);
  });
});

test("a passing JUnit file does not outlive a command that fails", async () => {
  const cwd = scratch({
    "a.yaml": "patterns: [blinker]\nexpect: [{period: 2}]",
    "bad.yaml": "a: [",
  });
  const path = join(cwd, "j.xml");
  await call(["run", "a.yaml", "--junit", "j.xml"], cwd);
  const passing = readFileSync(path, "utf8");
  expect(passing).toContain('tests="1" failures="0" errors="0"');
  for (const line of [
    "run bad.yaml",
    "run missing.yaml",
    "run a.yaml --set seed=2",
    "run a.yaml --workers 0",
    "run a.yaml --no-such-flag",
    "run",
    "merge missing --out o",
    "merge missing",
  ]) {
    writeFileSync(path, passing);
    const { status } = await call([...line.split(" "), "--junit", "j.xml"], cwd);
    expect([status, existsSync(path)], line).toEqual([1, false]);
  }
  writeFileSync(path, passing);
  await call(["run", "a.yaml", "--dry-run", "--junit", "j.xml"], cwd);
  expect(readFileSync(path, "utf8")).toBe(passing);
});

describe.runIf(process.platform === "linux")("advice under --force keeps finished work", () => {
  const files = { "a.yaml": "grid: torus:4x4\nsoup: {}\nruns: 5000\nseries: false" };

  test.each([
    ["a table of run", 'ulimit -f 100; "$@" run a.yaml --force'],
    ["the JUnit file", '"$@" run a.yaml --force --junit /dev/full'],
    [
      "a table of merge",
      '"$@" run a.yaml --shard 1/1 --out s; ulimit -f 100; "$@" merge s --out o --force',
    ],
  ])("when %s cannot be written", (_, line) => {
    const { status, stderr } = shell(line, scratch(files));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/cannot write .*without --force/)]);
  });
});

test("no file for sharing holds an absolute path", async () => {
  const elsewhere = scratch({
    "x/p.rle": BLINKER,
    "y/p.rle": BLINKER,
    "far.mjs": "export default () => 1",
  });
  const cwd = scratch(PROJECT);
  const config = {
    patterns: [join(cwd, "q.rle"), join(elsewhere, "*/p.rle").replaceAll("\\", "/")],
    rule: join(cwd, "life.rules"),
    observe: { at: [0, 1], measures: [join(cwd, "m.mjs"), join(elsewhere, "far.mjs")] },
    census: true,
    expect: [{ period: 3 }],
  };
  writeFileSync(join(cwd, "b.json"), JSON.stringify(config));
  const shared = scratch();
  const out = join(shared, "out");
  const lines = [
    ["run", join(cwd, "b.json"), "--out", out, "--junit", join(shared, "j.xml")],
    ["report", out],
    ["export", out, "--to", "xlsx"],
    ["export", out, "--to", "csv-excel"],
    ["show", out, "--run", "2", "-o", join(shared, "run.rle")],
    ...["rle", "cells", "mc"].map((it) => [
      "show",
      join(cwd, "q.rle"),
      "-o",
      join(shared, `q.${it}`),
    ]),
  ];
  const statuses = [];
  for (const line of lines) statuses.push((await call(line, cwd)).status);
  expect(statuses).toEqual([2, 0, 0, 0, 0, 0, 0, 0]);

  const texts = readdirSync(shared, { recursive: true })
    .filter((name) => statSync(join(shared, name)).isFile())
    .map((name) => {
      const bytes = readFileSync(join(shared, name));
      const parts = name.endsWith(".xlsx") ? Object.values(unzipSync(bytes)) : [bytes];
      return [name, Buffer.concat(parts).toString()];
    });
  expect(texts.length).toBeGreaterThan(15);
  const folders = [cwd, elsewhere, shared].map((folder) => basename(folder));
  const leaks = texts.filter(([, text]) => folders.some((folder) => text.includes(folder)));
  expect(leaks.map(([name]) => name)).toEqual([]);
  expect(readFileSync(join(out, "runs.csv"), "utf8")).toMatch(
    /,q\.rle,.*,x\/p\.rle,.*,y\/p\.rle,/s,
  );
});
