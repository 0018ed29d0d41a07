import { readdirSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { blocksOf, sharedRowBuffers } from "../../src/store/tables/row-buffer.js";
import { Spool } from "../../src/store/writing/spool.js";
import { scratch } from "../support/cli.js";

const chunk = (from, to) => ({
  from,
  to,
  overflows: {},
  blocks: { "runs.csv": { bytes: Uint8Array.of(from, to), rows: to - from } },
});

test("spooled chunks outlive the process, unless damaged, until a checkpoint passes them", async () => {
  const dir = scratch({ ".lifelab/checkpoint.json": "" });
  const files = () => readdirSync(join(dir, ".lifelab")).filter((name) => name.startsWith("spool"));
  const spool = await Spool.open(dir, 0);
  for (const each of [chunk(4, 6), chunk(7, 8), chunk(1, 4)]) spool.add(each);
  spool.spill();
  truncateSync(
    join(
      dir,
      ".lifelab",
      files().find((name) => name.startsWith("spool-7-8")),
    ),
    10,
  );

  const reopened = await Spool.open(dir, 0);
  expect(reopened.spans()).toMatchObject([{ from: 1, to: 6 }]);
  expect(reopened.takeFromDisk(1)).toEqual([chunk(1, 4), chunk(4, 6)]);
  reopened.discardBefore(1);
  expect(files()).toHaveLength(1);
  reopened.discardBefore(6);
  expect(files()).toEqual([]);
});

test("rows in shared memory are spilled by value, so a worker may then fill it again", async () => {
  const spool = await Spool.open(scratch({ ".lifelab/checkpoint.json": "" }), 0);
  const buffers = sharedRowBuffers(["runs.csv"], {});
  const text = "1,2,3\n".repeat(1000);
  buffers["runs.csv"].appendRows(text, 1000);
  const blocks = blocksOf(buffers);
  const { buffer } = blocks["runs.csv"].bytes;
  expect(buffer).toBeInstanceOf(SharedArrayBuffer);
  expect(spool.add({ ...chunk(0, 1000), blocks })).toBe("in memory");
  spool.spill();

  sharedRowBuffers(["runs.csv"], { "runs.csv": buffer })["runs.csv"].appendRows("other\n", 1);
  const textOf = (each) => Buffer.from(each["runs.csv"].bytes).toString();
  expect(textOf(blocks)).toMatch(/^other/);
  expect(textOf(spool.takeFromDisk(0)[0].blocks)).toBe(text);
});
