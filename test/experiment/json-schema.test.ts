import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { jsonSchema } from "../../src/experiment/config/schema.js";
import { ROOT } from "../support/cli.js";

const FILE = join(ROOT, "lifelab.schema.json");
const accepts = (yaml: string) =>
  z.fromJSONSchema(JSON.parse(readFileSync(FILE, "utf8"))).safeParse(parse(yaml)).success;

// To write the file anew: npx vitest run json-schema --update
test("lifelab.schema.json is what the validator generates", async () => {
  await expect(`${JSON.stringify(jsonSchema(), null, 2)}\n`).toMatchFileSnapshot(FILE);
});

test.each(readdirSync(join(ROOT, "experiments")).filter((name) => name.endsWith(".yaml")))(
  "it accepts %s",
  (name) => {
    expect(accepts(readFileSync(join(ROOT, "experiments", name), "utf8"))).toBe(true);
  },
);

test("it accepts typed forms", () => {
  expect(accepts("soup: {density: 20%}\nruns: 1_000\nseed: 010\nseries: {runs: all}")).toBe(true);
});

test.each([
  "rnus: 5",
  "runs: many",
  "runs: 0",
  "soup: {density: 20}",
  "soup: {density: {from: 0.1}}",
  "census: maybe",
  "expect: [{lifspan: 1}]",
])("it refuses %s", (yaml) => {
  expect(accepts(yaml)).toBe(false);
});
