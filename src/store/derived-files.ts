// The reports, charts and exports that lifelab has put in a result folder. Users keep files of the
// same names, and edit ours, so a file is ours only while it is as we left it.
import { appendFileSync, readFileSync, rmdirSync, rmSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { crc32 } from "node:zlib";
import { orElse } from "../core/support/or-else.js";
import { writing } from "../core/support/write-error.js";
import { MANIFEST_FILE } from "./files.js";
import { bytesOf } from "./slices.js";

/** A line for each file. It is only appended to, so a report and an export can run together. */
const RECORD_FILE = ".lifelab-written.jsonl";

interface Written {
  /** Within the folder, with / between its parts. */
  readonly path: string;
  readonly bytes: number;
  readonly crc32: number;
}

function describe(dir: string, path: string): Written {
  const file = join(dir, path);
  const bytes = statSync(file).size;
  let digest = 0;
  for (const piece of bytesOf({ path: file, offset: 0, bytes })) digest = crc32(piece, digest);
  return { path, bytes, crc32: digest };
}

function readRecord(dir: string): Written[] {
  const lines = orElse("", () => readFileSync(join(dir, RECORD_FILE), "utf8")).split("\n");
  return lines
    .map((line) => orElse(null, (): Written | null => JSON.parse(line)))
    .filter((entry): entry is Written => typeof entry?.path === "string")
    .filter(({ path }) => !isAbsolute(path) && !path.split(/[/\\]/).includes(".."));
}

function isRecorded(record: readonly Written[], { path, bytes, crc32: digest }: Written): boolean {
  return record.some((it) => it.path === path && it.bytes === bytes && it.crc32 === digest);
}

export function recordWritten(dir: string, paths: readonly string[]): void {
  const record = readRecord(dir);
  const added = paths.map((path) => describe(dir, path)).filter((it) => !isRecorded(record, it));
  if (added.length === 0) return;
  // It starts a line of its own, in case a full disk cut the last one short.
  const text = added.map((entry) => `\n${JSON.stringify(entry)}`).join("");
  writing(join(dir, RECORD_FILE), () => appendFileSync(join(dir, RECORD_FILE), text));
}

/** Whether lifelab wrote the file, and nobody has changed it since. */
export function isOurs(dir: string, path: string, record = readRecord(dir)): boolean {
  return orElse(false, () => isRecorded(record, describe(dir, path)));
}

/** All for which that holds. */
export function writtenFiles(dir: string): string[] {
  const record = readRecord(dir);
  return [...new Set(record.map(({ path }) => path))].filter((path) => isOurs(dir, path, record));
}

/**
 * The first release kept no record. Its page is known by its head, and names the charts that were
 * saved just before it: one that is newer has been edited.
 */
export function unrecordedReport(dir: string): string[] {
  const path = join(dir, "report.html");
  const page = orElse("", () => readFileSync(path, "latin1"));
  if (
    !/<meta name="generator" content="lifelab.*color-scheme: only light/s.test(page.slice(0, 4096))
  )
    return [];
  const isUntouched = (name: string): boolean =>
    orElse(false, () => statSync(join(dir, name)).mtimeMs <= statSync(path).mtimeMs);
  const charts = [...page.matchAll(/<figure class="chart" id="figure-([\w-]+)"/g)];
  return ["report.html", ...charts.map(([, id]) => `charts/${id}.svg`).filter(isUntouched)];
}

/** For when the results that they show are replaced. */
export function removeDerivedFiles(dir: string): void {
  const [head] = orElse([], () => [
    ...bytesOf({ path: join(dir, MANIFEST_FILE), offset: 0, bytes: 64 }),
  ]);
  const isFirstFormat = /"format_version": 1,/.test(String(head));
  const paths = [...writtenFiles(dir), ...(isFirstFormat ? unrecordedReport(dir) : [])];
  writing(dir, () => {
    for (const path of [...paths, RECORD_FILE]) rmSync(join(dir, path), { force: true });
  });
  for (const folder of new Set(paths.map(dirname))) {
    if (folder !== ".") orElse(undefined, () => rmdirSync(join(dir, folder)));
  }
}
