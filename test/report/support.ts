import { accessSync, constants, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect } from "vitest";
import { call } from "../support/cli.js";

export const AWKWARD_NAMES = ["=1+1", "1-2-3", "<script>", 'Größe, "x"'];

/** Patterns with awkward names, and soups under two rules of which a limit cuts some short. */
export const MIXED = {
  name: "<b>mixed & more",
  rule: ["B3/S23", "B36/S23"],
  grid: "torus:16x16",
  patterns: AWKWARD_NAMES.map((name) => ({ name, rle: "b2o$2o$bo!" })),
  soup: { density: [0.2, 0.4] },
  runs: 30,
  max_generations: 250,
  series: { runs: 2, every: 7 },
  census: true,
};

export function findProgram(name: string) {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Runs an experiment into `root`/out, and deletes its config. */
export async function runInto(root: string, config: object) {
  const [file, dir] = [join(root, "config.json"), join(root, "out")];
  writeFileSync(file, JSON.stringify(config));
  const run = await call(["run", file, "--out", dir, "--quiet", "--workers", "1"]);
  expect(run.status, run.stderr).toBe(0);
  rmSync(file);
  return dir;
}

/** A table as an export has it: with the condition columns that it lacks, after its own. */
export function exportedTable(dir: string, table: string) {
  const summary = readTable(dir, "summary");
  return readTable(dir, table).map((row) => {
    const { pattern, rule, grid, soup_size, density, symmetry } = summary[+row.condition - 1];
    return { ...row, pattern, rule, grid, soup_size, density, symmetry };
  });
}

/** One result folder for all the tests of a file. */
export function sharedResults(config: object) {
  const results = { root: "", dir: "" };
  beforeAll(async () => {
    results.root = mkdtempSync(join(tmpdir(), "lifelab-"));
    results.dir = await runInto(results.root, config);
  });
  afterAll(() => rmSync(results.root, { recursive: true, force: true }));
  return results;
}

export function readTable(dir: string, table: string): Record<string, string>[] {
  return parse(readFileSync(join(dir, `${table}.csv`)), { columns: true });
}

function unescaped(xml: string) {
  const entities = { lt: "<", gt: ">", quot: '"', amp: "&" };
  return xml.replace(/&(lt|gt|quot|amp);/g, (_, name) => entities[name]);
}

/** What a reader sees of some HTML. */
export function textOf(html: string) {
  return unescaped(html.replace(/<[^>]*>/g, "").replace(/\s+/g, " "));
}

/** Each sheet's XML, and its rows with numbers as numbers and null for an empty cell. */
export function readWorkbook(path: string) {
  const parts = unzipSync(readFileSync(path));
  const names = [...strFromU8(parts["xl/workbook.xml"]).matchAll(/<sheet name="([^"]*)"/g)];
  const paths = [...strFromU8(parts["xl/_rels/workbook.xml.rels"]).matchAll(/Target="([^"]*)"/g)];
  return new Map(
    names.map(([, name], index) => {
      const path = `xl/${paths[index][1]}`;
      const xml = strFromU8(parts[path]);
      const rows = [...xml.matchAll(/<row .*?<\/row>/gs)].map(([row]) => cellsOf(row));
      const padded = rows.map((row) =>
        Array.from({ length: Math.max(rows[0].length, row.length) }, (_, i) => row[i] ?? null),
      );
      return [name, { path, xml, rows: padded }];
    }),
  );
}

/** Each chart's title and XML, and the cells that it refers to, with the values that it has cached. */
export function readCharts(path: string) {
  const parts = unzipSync(readFileSync(path));
  const names = Object.keys(parts).filter((name) => /^xl\/charts\/chart\d+\.xml$/.test(name));
  return names.map((name) => {
    const xml = strFromU8(parts[name]);
    const ranges = [...xml.matchAll(/<c:(\w+)><c:(num|str)Ref>.*?<\/c:\2Ref>/gs)].map(
      ([range, role, type]) => {
        const values = new Array(Number(/ptCount val="(\d+)"/.exec(range)[1])).fill(null);
        for (const [, i, value] of range.matchAll(/<c:pt idx="(\d+)"><c:v>(.*?)<\/c:v>/gs)) {
          values[i] = type === "num" ? Number(value) : unescaped(value);
        }
        return { role, reference: /<c:f>(.*?)<\/c:f>/.exec(range)[1], values };
      },
    );
    return { title: unescaped(/<a:t>(.*?)<\/a:t>/s.exec(xml)[1]), xml, ranges };
  });
}

function cellsOf(row: string) {
  const cells = [];
  for (const [, letters, content] of row.matchAll(/<c r="([A-Z]+)\d+"[^>]*>(.*?)<\/c>/gs)) {
    const column = [...letters].reduce((n, letter) => n * 26 + letter.charCodeAt(0) - 64, 0) - 1;
    const text = unescaped(content.replace(/<f>.*<\/f>|<[^>]*>/g, ""));
    cells[column] = content.includes("<v>") ? Number(text) : text;
  }
  return cells;
}

/** Park and Miller's generator: even draws between 0 and 1. */
export function generator(seed: number) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

export const normal = (random) =>
  Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
