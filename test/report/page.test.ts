import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { Output } from "../../src/report/output.js";
import { objectGallery } from "../../src/report/page/objects.js";
import { writeReport } from "../../src/report/report.js";
import { Replayer } from "../../src/report/study/replayer.js";
import { resultsOf } from "../../src/report/study/results.js";
import { studyResults } from "../../src/report/study/study.js";
import { openResults } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";
import { AWKWARD_NAMES, MIXED, readTable, runInto, sharedResults, textOf } from "./support.js";

async function reportOf(dir: string) {
  const files = await writeReport(resultsOf(openResults(dir)), new Output(dir, expect.unreachable));
  const page = readFileSync(files.page, "utf8");
  const section = (id: string) =>
    new RegExp(`<section id="${id}">.*?</section>`, "s").exec(page)?.[0];
  const charts = files.charts ? readdirSync(files.charts).map((name) => name.slice(0, -4)) : [];
  expect(textOf(page.replace(/<style>.*?<\/style>/s, ""))).not.toMatch(
    /NaN|undefined|null|Infinity/,
  );
  return { page, section, charts, findings: textOf(section("answer") + section("findings")) };
}

describe("patterns and soups under two rules, cut short by a limit", () => {
  const results = sharedResults(MIXED);
  let report: Awaited<ReturnType<typeof reportOf>>;
  beforeAll(async () => {
    report = await reportOf(results.dir);
  });

  test("names stay text, in the page and in the saved charts", () => {
    const chart = readFileSync(join(results.dir, "charts/pattern-lifespans.svg"), "utf8");
    for (const markup of [report.page, chart]) {
      expect(markup).not.toMatch(/<script|<b>mixed/);
      for (const name of AWKWARD_NAMES) expect(textOf(markup)).toContain(name);
    }
  });

  test("the charts suit two swept values, and share no id", () => {
    const expected = ["lifespan", "lifespan-heat-map", "final-density", "pattern-lifespans"];
    const more = ["population", "survival", "lifespan-histogram", "outcomes", "census", "census-2"];
    expect(report.charts).toEqual(expect.arrayContaining([...expected, ...more]));
    const ids = [...report.page.matchAll(/ id="([^"]+)"/g)].map(([, id]) => id);
    const references = [...report.page.matchAll(/(?:url\(|href=")#([\w-]+)/g)].map(([, id]) => id);
    expect(new Set(ids).size).toBe(ids.length);
    expect(ids).toEqual(expect.arrayContaining(references));
  });

  test("unsettled runs are counted, and leave lower bounds and no paired differences", () => {
    const summary = readTable(results.dir, "summary");
    const unsettled = summary.reduce((sum, row) => sum + Number(row.unsettled), 0);
    expect(report.findings).toMatch(
      new RegExp(`${unsettled} of 128 runs .* Raise max_generations`),
    );
    const table = textOf(report.section("conditions").split("</figure>").at(-1));
    for (const row of summary.filter(({ pattern }) => pattern === "")) {
      expect(table).toContain(`density ${row.density}${Math.floor(row.lifespan_restricted_mean)}+`);
    }
    expect(report.section("paired")).toBeUndefined();
  });

  test("the ten longest-lived runs have pictures and a command", () => {
    const runs = readTable(results.dir, "runs").filter(({ lifespan }) => lifespan !== "");
    const longest = runs.sort((a, b) => b.lifespan - a.lifespan || a.run - b.run).slice(0, 10);
    const cards = report.section("longest");
    const commands = [...textOf(cards).matchAll(/lifelab show (\S+) --run (\d+) --play/g)];
    expect(commands.map(([, dir, run]) => [dir, run])).toEqual(
      longest.map(({ run }) => ["out", run]),
    );
    expect(cards.match(/<svg class="cells"/g)).toHaveLength(20);
    expect(report.page).not.toContain(results.root);
  });

  test("replays stop when their budget is spent", async () => {
    const { longest } = await studyResults(resultsOf(await openResults(results.dir)));
    const ends = await new Replayer(4e6).cells(longest.map((run) => ({ run, at: "end" })));
    expect(ends[0]).not.toBeNull();
    expect(ends.at(-1)).toBeNull();
  });

  test("a record's RLE, and that of an object's first run, are what show writes", async () => {
    for (const id of ["longest", "census"]) {
      const offer =
        /<pre>([^<]*)<\/pre><a class="file" download="run-(\d+).rle" href="data:text\/plain;base64,([^"]+)"/g;
      const [, copy, run, download] = [...report.section(id).matchAll(offer)].at(-1);
      const { stdout } = await call(["show", results.dir, "--run", run, "--format", "rle"]);
      expect([copy, Buffer.from(download, "base64").toString()]).toEqual([stdout, stdout]);
    }
  });

  test("a soup goes by the name that replays it", async () => {
    const [, name, run] = /(soup:\S+)Lifespan: \d+ generations. Run (\d+)/.exec(
      textOf(report.section("longest")),
    );
    const row = readTable(results.dir, "runs")[run - 1];
    const { stdout } = await call([
      "analyze",
      name,
      "--grid",
      row.grid,
      "--rule",
      row.rule,
      "--json",
    ]);
    expect(JSON.parse(stdout).lifespan).toBe(Number(row.lifespan));
  });

  test("each figure holds its file, and gives exact values on hover and in a table", () => {
    const links = [...report.page.matchAll(/download="([\w-]+)\.svg" href="data:[^,]+,([^"]+)"/g)];
    expect(links.map(([, id]) => id).sort()).toEqual(report.charts.toSorted());
    for (const [, id, data] of links) {
      expect(Buffer.from(data, "base64")).toEqual(
        readFileSync(join(results.dir, `charts/${id}.svg`)),
      );
    }
    expect(report.page).not.toMatch(/href="(?!#|data:)/);
    const figures = report.page.match(/<figure class="chart".*?<\/figure>/gs);
    expect(figures.filter((figure) => !/<title>.*<td>/s.test(figure))).toEqual([]);
    const { final_density_mean: mean } = readTable(results.dir, "summary").at(-1);
    expect(report.section("conditions")).toContain(`B36/S23, Initial density 0.4: ${mean} (95%`);
    expect(report.section("conditions")).toContain(`<td>0.4</td><td>${mean} (95%`);
  });

  test("a rule has one colour in every chart, which no pattern or outcome has", () => {
    const coloursOf = (id) => {
      const svg = readFileSync(join(results.dir, `charts/${id}.svg`), "utf8");
      const legend = svg.matchAll(
        /role-legend-symbol[^>]*><path[^>]*?(?:stroke|fill)="(#(?!ffffff)\w+)"/g,
      );
      return [...legend].map(([, colour]) => colour);
    };
    const [life, high] = coloursOf("lifespan");
    expect(life).not.toBe(high);
    for (const id of ["population", "survival"])
      expect(coloursOf(id)).toEqual([life, life, high, high]);
    const all = [life, high, ...coloursOf("pattern-population"), ...coloursOf("outcomes")];
    expect(new Set(all).size).toBe(all.length);
    expect(all.length).toBeGreaterThan(10);
  });

  test("a sampled series says so, and still reaches its peak", () => {
    const { peak_population, peak_generation } = readTable(results.dir, "runs")[0];
    expect(peak_generation % 7).not.toBe(0);
    expect(report.section("time")).toContain("Population over time, every 7 generations");
    expect(report.section("time")).toContain(
      `<td>${peak_generation}</td><td>${peak_population}</td>`,
    );
  });

  test("patterns that tie are not ranked", () => {
    expect(report.findings).toContain(`for ${AWKWARD_NAMES[0]}, B3/S23; `);
  });

  test("every kind of object is drawn", () => {
    const kinds = new Set(readTable(results.dir, "census").map(({ apgcode }) => apgcode));
    kinds.delete("other");
    const drawn = [
      ...report.section("census").matchAll(/<svg class="cells" role="img" aria-label="(\w+)"/g),
    ];
    expect(new Set(drawn.map(([, apgcode]) => apgcode))).toEqual(kinds);
  });
});

test("one run is told as its story, with the one chart that it has", async () => {
  const { findings, charts, section } = await reportOf(
    await runInto(scratch(), { patterns: ["r-pentomino"] }),
  );
  expect(section("time")).toMatch(/>peak 319 cells<.*>lifespan 1103</s);
  expect(findings).toContain("r-pentomino stabilizes at generation 1103 with 116 cells");
  expect(findings).toContain("period 2, 6 escaping ships");
  expect(findings).toContain("peaks at 319 cells in generation 821");
  expect(findings).toContain("No run reached a limit.");
  expect(charts).toEqual(["pattern-population"]);
});

test("a paired difference is the mean of the differences, soup by soup", async () => {
  const config = { rule: ["life", "highlife"], grid: "torus:10x10", soup: {}, runs: 30 };
  const dir = await runInto(scratch(), config);
  const runs = readTable(dir, "runs");
  const sum = runs
    .slice(30)
    .reduce((all, { lifespan }, i) => all + (lifespan - runs[i].lifespan), 0);
  const { pairs } = await studyResults(resultsOf(await openResults(dir)));
  expect(pairs).toMatchObject([{ count: 30, difference: { mean: expect.closeTo(sum / 30, 9) } }]);
});

test("any name can label a chart", async () => {
  const names = ["a\\b'c\u2028", "constructor", "\u0001", 'url(#a) id="b"', "長".repeat(99)];
  const patterns = names.map((name) => ({ name, rle: "b2o$2o$bo!" }));
  const { section } = await reportOf(await runInto(scratch(), { patterns, grid: "torus:9x9" }));
  const labels = [...section("patterns").matchAll(/<text.*?<\/text>/g)].map(([tag]) =>
    textOf(tag).trim(),
  );
  expect(labels).toEqual(
    expect.arrayContaining([
      "a\\b'c",
      "constructor",
      "\ufffd",
      names[3],
      expect.stringMatching(/^長+…長+$/),
    ]),
  );
});

test("an object too large for an apgcode is listed without a drawing", () => {
  const kinds = [{ apgcode: "ov_p88", name: null, count: 1, run: 4 }];
  expect(textOf(objectGallery({ kinds, objects: 1 }, 10, { folded: () => null }).text)).toMatch(
    /too large.*ov_p88/,
  );
});

test("an experiment in which nothing settles says so, and gives only lower bounds", async () => {
  const config = { rule: "B2/S", soup: { density: [0.3, 0.5] }, runs: 2, max_population: 500 };
  const { findings, charts } = await reportOf(
    await runInto(scratch(), { ...config, series: false }),
  );
  expect(findings).toMatch(/4 of 4 runs \(100%\) had not settled.*Raise max_population/);
  expect(findings).toMatch(/^The mean lifespan is \d+\+ generations for/);
  expect(charts).toEqual(["final-population", "lifespan"]);
});
