// test/fixtures/format-1-states holds one experiment as the first release left it: finished,
// interrupted within a condition, and in two shards. Never regenerate it.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { mergeShards } from "../../src/run/merge.js";
import { openResults } from "../../src/store/folder.js";
import { piecesOf, verifiedHoldings } from "../../src/store/holdings.js";
import { openSoFar } from "../../src/store/unfinished.js";
import { ROOT, scratch } from "../support/cli.js";
import { checkpointed, digests, rowsOf, runConfig, runInto, tablesOf } from "../support/results.js";

const KEPT = join(ROOT, "test/fixtures/format-1-states");
const CONFIG = JSON.parse(readFileSync(join(KEPT, "config.json"), "utf8"));

function copyOf(name) {
  const dir = join(scratch(), name);
  cpSync(join(KEPT, name), dir, { recursive: true });
  return dir;
}

function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(from);
  writeFileSync(path, text.replace(from, to));
}

test("resuming and merging give the first release's tables, and growth.csv too", async () => {
  const fresh = tablesOf(await runConfig(CONFIG));
  expect(fresh).toMatchObject(tablesOf(join(KEPT, "finished")));

  const unfinished = copyOf("unfinished");
  const saved = checkpointed(unfinished);
  expect((await runInto(unfinished, CONFIG)).found).toBe(saved);
  expect(tablesOf(unfinished)).toEqual(fresh);
  expect(await rowsOf(unfinished, "growth")).toMatchObject([{ kind: "gun", period: 30 }]);

  const out = join(scratch(), "merged");
  const { manifest } = await mergeShards([join(KEPT, "shard-2"), join(KEPT, "shard-1")], { out });
  expect(tablesOf(out)).toEqual(fresh);
  expect(manifest.unsettled).toEqual(openResults(join(KEPT, "finished")).manifest.unsettled);
});

test("a finished folder is left as it is, and an unfinished one can be read so far", async () => {
  const dir = copyOf("finished");
  await runInto(dir, CONFIG);
  expect(digests(dir)).toEqual(digests(join(KEPT, "finished")));

  const soFar = openSoFar(join(KEPT, "unfinished"));
  let runs = 0;
  for await (const row of soFar.rows("summary")) runs += row.runs;
  expect(runs).toBe(checkpointed(join(KEPT, "unfinished")));
});

test("an extension redoes only the conditions whose series totals it needs, twice over", async () => {
  const dir = copyOf("finished");
  const wider = { ...CONFIG, soup: { ...CONFIG.soup, density: [0.2, 0.3, 0.5] } };
  expect((await runInto(dir, wider, { extend: true })).found).toBe(52);
  expect(tablesOf(dir)).toEqual(tablesOf(await runConfig(wider)));

  const longer = { ...wider, runs: 27 };
  const { found, notices } = await runInto(dir, longer, { extend: true });
  expect(found).toBe(2 + 25);
  expect(notices).toEqual([expect.stringMatching(/reusing 27 runs.*Redoing 50 runs/)]);
  expect(tablesOf(dir)).toEqual(tablesOf(await runConfig(longer)));
});

test("an extension removes the first release's report with its charts, but none of the user's", async () => {
  const dir = copyOf("finished");
  mkdirSync(join(dir, "charts"));
  for (const name of ["lifespan", "mine"]) writeFileSync(join(dir, `charts/${name}.svg`), "<svg/>");
  writeFileSync(
    join(dir, "report.html"),
    '<meta name="generator" content="lifelab 0.1.0"><style>:root{color-scheme: only light}</style>' +
      '<figure class="chart" id="figure-lifespan">',
  );
  await runInto(dir, CONFIG, { extend: true });
  expect(Object.keys(digests(dir, /\.(html|svg)$/))).toEqual([join("charts", "mine.svg")]);
});

test("the replays that make up for growth.csv can be interrupted", async () => {
  const dir = join(KEPT, "finished");
  const stop = new AbortController();
  const pieces = [];
  const holdings = await verifiedHoldings(dir, openResults(dir).manifest);
  for await (const piece of piecesOf(holdings, stop.signal)) pieces.push(piece);
  stop.abort();
  const growing = pieces.find((piece) => piece.totals().outcomes.growing > 0);
  await expect(growing.findGrowth()).rejects.toBe(stop.signal.reason);
});

test.each([
  [/"rule":"B3\/S23"/, '"rule":"B36/S23"', "rule in condition 1 is B3/S23 there"],
  [/"seed": "a,b"/, '"seed": "c"', "soup_id in condition 3"],
  [/"density":0.3/, '"density":0.4', "density in condition 3"],
  [/"density":0.3/, '"density":"x"', "experiment.conditions[2].start.density"],
  [/"grid":"plane"/, '"grid":"flat"', "condition 1 cannot run"],
])("a manifest without a seal is held to its tables: %s", (from, to, cause) => {
  const dir = copyOf("finished");
  edit(join(dir, "manifest.json"), from, to);
  expect(() => openResults(dir)).toThrow(cause);
});

/** As another version would have left the table: with a further column, and its record to match. */
function widen(dir, records) {
  const path = join(dir, "runs.csv");
  const text = readFileSync(path, "utf8").replaceAll("\n", ",extra\n");
  writeFileSync(path, text);
  Object.assign(records["runs.csv"], { bytes: Buffer.byteLength(text), crc32: crc32(text) });
}

test("a table with other columns is neither resumed nor merged", async () => {
  const unfinished = copyOf("unfinished");
  const path = join(unfinished, ".lifelab/checkpoint.json");
  const { checkpoint } = JSON.parse(readFileSync(path, "utf8"));
  widen(unfinished, checkpoint.files);
  const text = JSON.stringify(checkpoint);
  writeFileSync(path, `{"crc32":${crc32(text)},"checkpoint":${text}}\n`);
  const before = digests(unfinished);
  await expect(runInto(unfinished, CONFIG)).rejects.toThrow('column 22 is "extra"');
  expect(digests(unfinished)).toEqual(before);

  const shard = copyOf("shard-1");
  const manifest = JSON.parse(readFileSync(join(shard, "manifest.json"), "utf8"));
  widen(shard, manifest.files);
  writeFileSync(join(shard, "manifest.json"), JSON.stringify(manifest));
  const merging = mergeShards([shard, join(KEPT, "shard-2")], { out: join(scratch(), "out") });
  await expect(merging).rejects.toThrow('column 22 is "extra"');
});
