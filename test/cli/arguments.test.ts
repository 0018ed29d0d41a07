import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { call, lifelab, scratch } from "../support/cli.js";

const CONFIG = { "a.yaml": "patterns: [block]" };

test("the suggested command works for a folder that looks like a flag", async () => {
  const { stdout } = await call(["run", "a.yaml", "--out=-x"], scratch(CONFIG));
  expect(stdout).toContain("lifelab report ./-x\n");
});

test.each([
  ["run a.yaml --dry-run=yes", '--dry-run takes no value, not "yes"'],
  ["run a.yaml -- --dry-run", "Unknown argument"],
  ["run a.yaml --config b.yaml", "there is no flag --config"],
  ["run a.yaml --no-out", "Unknown argument"],
  ["run a.yaml --out", 'The flag "out" needs a value'],
  ["--quiet run a.yaml", "Start with: lifelab run"],
  ["analyze glider --patterns block", "there is no flag --patterns"],
])("%s is refused, and nothing runs", async (line, message) => {
  const cwd = scratch(CONFIG);
  const { status, stdout, stderr } = await call(line.split(" "), cwd);
  expect([status, stdout, readdirSync(cwd)]).toEqual([1, "", ["a.yaml"]]);
  expect(stderr).toContain(message);
});

test("what follows -- are operands", async () => {
  const cwd = scratch({ "-a.rle": "x = 3, y = 1\n3o!" });
  expect((await call(["show", "--", "-a.rle"], cwd)).stdout).toBe("OOO\n");
  expect(lifelab(["analyze", "--", "-"], { input: "2o$2o!" }).stdout).toContain(
    "stdin is a still life",
  );
});

test("help names a command's flags, and calls no number a string", () => {
  const { status, stdout } = lifelab(["help", "run"]);
  expect(status).toBe(0);
  expect(stdout).toContain("--workers");
  expect(stdout).not.toContain("[string]");
});

test("standard input or a result folder in place of a config is told what to name", async () => {
  const cwd = scratch({ "r/manifest.json": '{"format_version": 1, "status": "running"}' });
  expect((await call(["run", "-"], cwd)).stderr).toContain("cannot come from standard input");
  expect((await call(["run", "r"], cwd)).stderr).toMatch(/Name the config, or r.manifest\.json/);
});
