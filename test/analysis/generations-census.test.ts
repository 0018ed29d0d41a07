import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, scratch } from "../support/cli.js";

/** From apgsearch 5.2, in rule g4b3s23 with seed gen_. */
const APGSEARCH = `
  xs4_33:7317 xs5_253:2393 xs6_696:1187 xs7_178c:502 xs6_356:434 xs7_2596:231 xs4_252:80
  xp4_318c:36 xs8_6996:33 xs6_39c:21 xq6_4bmsz011_ak8z2_a:12 xs6_25a4:10 xs7_25ac:9
  xs10_g8o652z01:7 xs8_178k8:5 xs8_69ic:4 xs8_35ac:4 xs6_bd:3 xs12_g8o653z11:2 xs9_31ego:1
  xs8_3pm:1 xs10_358gkc:1 xs10_178kk8:1`;

test("the census of 5,000 soups in 23/3/4 is apgsearch's", async () => {
  const cwd = scratch({
    "soups.yaml": "{rule: 23/3/4, soup: {size: 16x16}, runs: 5000, seed: gen, census: true}",
  });
  expect((await call(["run", "soups.yaml", "--out", "out", "--workers", "1"], cwd)).status).toBe(0);
  const [, ...rows] = readFileSync(join(cwd, "out/census.csv"), "utf8").trim().split("\n");
  const counts = rows.map((row) => row.split(",")).map(([, code, , count]) => `${code}:${count}`);
  expect(counts.sort()).toEqual(APGSEARCH.trim().split(/\s+/).sort());
});
