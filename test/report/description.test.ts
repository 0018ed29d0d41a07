import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { call, ROOT, scratch } from "../support/cli.js";

test("a new description is recorded, and makes no other experiment", async () => {
  const root = scratch();
  const [file, dir] = [join(root, "config.json"), join(root, "out")];
  const manifestWith = async (labels) => {
    writeFileSync(file, JSON.stringify({ patterns: ["glider"], ...labels }));
    const { status, stderr } = await call(["run", file, "--out", dir, "--workers", "1"]);
    expect(status, stderr).toBe(0);
    return JSON.parse(readFileSync(join(dir, "manifest.json"), "utf8"));
  };
  const before = await manifestWith({});
  const after = await manifestWith({ description: "Where does it go?" });
  expect(before.experiment).not.toHaveProperty("description");
  expect(after.experiment.description).toBe("Where does it go?");
  expect(after.timings).toEqual(before.timings);
});

test("every shipped experiment asks a question", () => {
  const folder = join(ROOT, "experiments");
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".yaml"));
  const silent = files.filter(
    (name) => !parse(readFileSync(join(folder, name), "utf8")).description?.endsWith("?"),
  );
  expect(files.length).toBeGreaterThan(20);
  expect(silent).toEqual([]);
});
