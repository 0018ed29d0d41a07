import { expect, test } from "vitest";
import { lifelab, scratch } from "../support/cli.js";

const CONFIG = { "a.yaml": "patterns: [block]" };

test("the suggested command works for a folder that looks like a flag", () => {
  const { stdout } = lifelab(["run", "a.yaml", "--out=-x"], { cwd: scratch(CONFIG) });
  expect(stdout).toContain("lifelab report ./-x\n");
});
