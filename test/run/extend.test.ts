import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { enlargement } from "../../src/experiment/enlargement.js";
import { totalRuns } from "../../src/experiment/runs.js";
import { openResults } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";
import {
  digests,
  interruptAt,
  planOf,
  resultsOf,
  rowsOf,
  runConfig,
  runInto,
} from "../support/results.js";
import { SCALE } from "../support/scale.js";

const features = fc.record(
  {
    census: fc.boolean(),
    series: fc.constantFrom(false, { runs: 3, every: 7 }, { runs: "all", every: 40 }),
    observe: fc.constantFrom(
      { at: [0, 5, 300] },
      { at: { from: 2, to: 40, step: 9 }, measures: ["activity", "entropy"], runs: 2 },
    ),
    keep: fc.constantFrom(
      [],
      [{ top: 2 }],
      [{ outcome: "extinct" }, { top: 3, by: "peak_population" }, { has: "xs4_33", top: 1 }],
    ),
    seed: fc.constantFrom('a,"b', "=1"),
  },
  { requiredKeys: [] },
);

/** An experiment, and a larger one with its conditions in other places. */
const pairs = fc
  .record({
    features,
    runs: fc.integer({ min: 1, max: 12 }),
    moreRuns: fc.nat(6),
    limit: fc.constantFrom(8, 30, 150, 3000),
    higher: fc.constantFrom(1, 1, 2, 40),
    variant: fc.constantFrom("plane", "noise", "perturb", "family"),
    wider: fc.boolean(),
  })
  .map(({ features, runs, moreRuns, limit, higher, variant, wider }) => {
    const small = {
      ...features,
      grid: variant === "plane" ? ["plane", "torus:7x6"] : "torus:7x6",
      patterns: [{ name: 'a,"\nü', rle: "bo$2bo$3o!" }],
      soup: { size: "5x5", density: 0.5 },
      runs,
      max_generations: limit,
      ...(variant === "plane" && { max_population: 40 }),
      ...(variant === "perturb" && { perturb: { flips: 4 } }),
    };
    const large = { ...small, runs: runs + moreRuns, max_generations: limit * higher };
    if (variant === "plane") large.max_population = 40 * higher;
    if (!wider) return [small, large];
    large.soup = { size: "5x5", density: [0.3, 0.5] };
    large.patterns = [variant === "family" ? "polyominoes:4" : "r-pentomino", ...small.patterns];
    if (variant === "noise") large.noise = [0.05, 0];
    return [small, large];
  });

/** Leaves the folder as a kill would once that many runs are done. False if the run did not get there. */
async function killAt(out, config, runs) {
  const left = `${out}-killed`;
  const onProgress = ({ done }) => {
    if (done < runs || existsSync(left)) return;
    const filter = (path) => !/lock\+|draft/.test(path);
    cpSync(out, left, { recursive: true, filter });
  };
  await runInto(out, config, { extend: true, onProgress });
  if (!existsSync(left)) return false;
  rmSync(out, { recursive: true });
  renameSync(left, out);
  return true;
}

test(
  "an extended folder has the bytes of a fresh run, however it is stopped on the way",
  async () => {
    const stops = fc.record({
      first: fc.option(fc.nat(12)),
      percent: fc.nat(60),
      kill: fc.boolean(),
    });
    let stopped = 0;
    await fc.assert(
      fc.asyncProperty(pairs, stops, async ([small, large], { first, percent, kill }) => {
        const out = join(scratch(), "out");
        await interruptAt(out, small, first ?? Infinity);
        const at = Math.floor((totalRuns(await planOf(large)) * percent) / 100);
        const wasStopped = kill
          ? await killAt(out, large, at)
          : await interruptAt(out, large, at, { extend: true });
        if (wasStopped && existsSync(join(out, ".lifelab-extension"))) stopped++;
        await runInto(out, large, { extend: true });
        const fresh = await runConfig(large);
        expect(resultsOf(out)).toEqual(resultsOf(fresh));
        expect(readdirSync(out)).toEqual(readdirSync(fresh));
        expect(openResults(out).manifest.unsettled).toEqual(openResults(fresh).manifest.unsettled);
      }),
      { numRuns: 6 * SCALE, endOnFailure: true },
    );
    // A case with nothing to add, or with no earlier run saved, has no extension to stop.
    expect(stopped).toBeGreaterThanOrEqual(3 * SCALE);
  },
  120_000 * SCALE,
);

const SMALL = { grid: ["torus:4x4", "torus:24x24"], soup: {}, runs: 30, max_generations: 100 };

test("finished work is reused, and a higher limit redoes only what met the old one", async () => {
  const out = await runConfig(SMALL);
  const more = await runInto(out, { ...SMALL, runs: 33 }, { extend: true });
  expect(more).toEqual({ found: 60, notices: [expect.stringContaining("reusing 60 runs; 6 of")] });
  const higher = { ...SMALL, runs: 33, max_generations: 5000 };
  const { found, notices } = await runInto(out, higher, { extend: true });
  expect(found).toBe(33);
  expect(notices[0]).toContain("Redoing 33 runs, since their conditions met the old limit");
});

test("a higher max_population redoes the runs that exploded only while they were observed", async () => {
  const config = { rule: "B2/S", soup: { size: "6x6" }, runs: 1, observe: { at: [5, 900] } };
  const low = { ...config, max_generations: 5, max_population: 200 };
  const out = await runConfig(low);
  expect((await rowsOf(out, "observations"))[1].population).toBeNull();
  await runInto(out, { ...low, max_population: 1e6 }, { extend: true });
  expect((await rowsOf(out, "observations"))[1].population).toBeGreaterThan(200);
});

test("an extension that would lose anything is refused, and the difference named", async () => {
  const config = { ...SMALL, census: true, observe: { at: [1, 2] }, patterns: ["block"] };
  const out = await runConfig(config);
  const before = digests(out);
  for (const [change, cause] of [
    [{ seed: 2 }, "seed was 1 and is now 2"],
    [{ runs: 29 }, "had 30 runs and now has 29"],
    [{ grid: "torus:4x4" }, "grid torus:24x24, pattern block) is no longer there"],
    [{ patterns: [{ name: "block", rle: "3o!" }] }, "the cells of the pattern block have changed"],
    [{ max_generations: 99 }, "max_generations was 100 and is now 99"],
    [{ census: false }, "census was true and is now false"],
    [{ series: false }, "series was"],
    [{ observe: { at: 2 } }, "observe.at was 1 to 2 by 1 and is now 2"],
    [{ keep: [] }, "keep was unset and is now []"],
  ]) {
    await expect(runInto(out, { ...config, ...change }, { extend: true })).rejects.toThrow(cause);
  }
  await expect(runInto(out, { ...config, runs: 31 })).rejects.toThrow("Add --extend");
  await expect(runInto(out, config, { extend: true, force: true })).rejects.toThrow("only one");
  expect(digests(out)).toEqual(before);
});

test("the old results stay whole until the new are, and a broken-off swap is finished", async () => {
  const out = await runConfig(SMALL);
  const old = resultsOf(out);
  const large = { ...SMALL, runs: 3000 };
  expect(await interruptAt(out, large, 70, { extend: true })).toBe(true);
  expect(resultsOf(out)).toEqual(old);
  expect(openResults(out).runs).toBe(60);
  await expect(runInto(out, { ...SMALL, runs: 40 }, { extend: true })).rejects.toThrow(
    "partway through another extension",
  );

  rmSync(join(out, ".lifelab-extension"), { recursive: true });
  const fresh = await runConfig({ ...SMALL, runs: 31 });
  cpSync(fresh, join(out, ".lifelab-extended"), { recursive: true });
  renameSync(join(out, ".lifelab-extended/runs.csv"), join(out, "runs.csv"));
  expect(openResults(out).runs).toBe(62);
  expect(digests(out)).toEqual(digests(fresh));
});

test("--dry-run says what would be reused, and a table of the user's is not replaced", async () => {
  const out = await runConfig(SMALL);
  const cwd = scratch({ "a.json": JSON.stringify({ ...SMALL, runs: 40 }) });
  const { stdout } = await call(["run", "a.json", "--out", out, "--extend", "--dry-run"], cwd);
  expect(stdout).toContain("reusing 60 runs; 20 of 80 are to do");
  writeFileSync(join(out, "census.csv"), "my,own\n");
  for (const option of ["extend", "force"]) {
    const running = runInto(out, { ...SMALL, census: true }, { [option]: true });
    await expect(running).rejects.toThrow("census.csv is not lifelab's");
  }
});

test("a pattern's frame is part of its condition once damage is observed", async () => {
  const framed = (width, measures) => ({
    patterns: [{ name: "r", rle: `x = ${width}, y = 3\nb2o$2o$bo!` }],
    observe: { at: 30, measures },
  });
  const out = await runConfig(framed(3, []));
  await runInto(out, framed(3, ["damage"]), { extend: true });
  const wider = framed(7, ["damage"]);
  await expect(runInto(out, wider, { extend: true })).rejects.toThrow("the frame of condition 1");
  await expect(runInto(out, wider)).rejects.toThrow("frame in condition 1 was 3x3 and is now 7x3");
});

test.each([
  [{ top: 3 }, { top: 5 }, true],
  [{ top: 3 }, { top: 2 }, false],
  [{ top: 3 }, { top: 5, by: "period" }, false],
  [{ top: 3, outcome: "still" }, { top: 5 }, false],
  [{ top: 3, outcome: "still" }, { outcome: "still" }, true],
  [{ outcome: "still" }, { top: 3, outcome: "still" }, false],
  [{ lifespan: { min: 50 } }, { lifespan: { min: 20 } }, true],
  [{ lifespan: { min: 50 } }, { lifespan: { min: 20, max: 90 } }, false],
  [{ lifespan: { min: 50 } }, { lifespan: null }, false],
  [{ lifespan: 7, has: "toad" }, { lifespan: { max: 7 } }, true],
  [{ lifespan: 7 }, { lifespan: 7, has: "toad" }, false],
])("from keeping %j to keeping %j is an extension: %s", async (before, after, holds) => {
  const [small, large] = await Promise.all(
    [before, after].map((keep) => planOf({ ...SMALL, keep })),
  );
  expect(enlargement(small, large)).toMatchObject(
    holds ? { recordsAlike: false } : { loss: expect.stringContaining("keep was") },
  );
});

test("a damaged extension replaces nothing, and its remedy spares the old results", async () => {
  const out = await runConfig(SMALL);
  const old = resultsOf(out);
  const staging = join(out, ".lifelab-extension");
  const refuses = async (config) => {
    writeFileSync(join(staging, "runs.csv"), "");
    await expect(runInto(out, config, { extend: true })).rejects.toThrow(
      /runs.csv is damaged.*not affected: delete .*lifelab-extension, and run/,
    );
    expect(resultsOf(out)).toEqual(old);
    rmSync(staging, { recursive: true });
  };
  expect(await interruptAt(out, { ...SMALL, runs: 3000 }, 70, { extend: true })).toBe(true);
  await refuses({ ...SMALL, runs: 3000 });
  cpSync(await runConfig({ ...SMALL, runs: 31 }), staging, { recursive: true });
  await refuses({ ...SMALL, runs: 31 });
});

test("the old results' time counts once, however often the extension is stopped", async () => {
  const out = await runConfig(SMALL);
  const path = join(out, "manifest.json");
  writeFileSync(path, readFileSync(path, "utf8").replace(/"seconds": [\d.]+/, '"seconds": 5000'));
  const large = { ...SMALL, grid: ["torus:5x5", ...SMALL.grid] };
  expect(await interruptAt(out, large, 0, { extend: true })).toBe(true);
  await runInto(out, large, { extend: true });
  expect(openResults(out).manifest.timings.seconds).toBeCloseTo(5000, -3);
});
