import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { planExperiment } from "../../src/experiment/load.js";
import { runExperiment } from "../../src/run/run.js";
import { openResults } from "../../src/store/index.js";
import { BIN, scratch } from "./cli.js";

export async function planOf(config: object) {
  return (await planExperiment(config)).plan;
}

/** Runs a config in this process, into a scratch folder. */
export async function runConfig(config: object, options = {}) {
  const out = join(scratch(), "out");
  await runExperiment(await planOf(config), { out, workers: 1, ...options });
  return out;
}

export async function rowsOf(dir: string, table) {
  const rows = [];
  for await (const row of openResults(dir).rows(table)) rows.push(row);
  return rows;
}

/** A digest of every file below a folder whose name matches. */
export function digests(dir: string, names = /./) {
  const files = readdirSync(dir, { recursive: true, encoding: "utf8" })
    .filter((name) => names.test(name) && statSync(join(dir, name)).isFile())
    .sort();
  const digest = (name) =>
    createHash("sha256")
      .update(readFileSync(join(dir, name)))
      .digest("hex");
  return Object.fromEntries(files.map((name) => [name, digest(name)]));
}

export const tablesOf = (dir: string) => digests(dir, /^[\w-]+\.csv$/);

/** Starts the built command and leaves it running, at most until the test ends. */
export function launch(args: string[], options = {}) {
  const child = spawn(process.execPath, [BIN, ...args], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  let stderr = "";
  child.stdout.resume();
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  const ended = new Promise((resolve) => {
    child.on("close", (status, signal) => resolve({ status, signal, stderr }));
  });
  const until = async (condition: () => unknown) => {
    while (!condition()) {
      if (child.exitCode !== null) throw new Error(`lifelab ended too early: ${stderr}`);
      await sleep(5);
    }
  };
  const stop = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return ended;
  };
  return { child, ended, until, stop, stderr: () => stderr };
}

/** How many runs the folder's checkpoint covers. */
export function checkpointed(dir: string) {
  const path = join(dir, ".lifelab/checkpoint.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).checkpoint.position : 0;
}

/** All that an experiment's results consist of, but for the manifest, which has times in it. */
export const resultsOf = (dir: string) => digests(dir, /^[\w-]+\.(csv|jsonl)$/);

/** Runs a config into a given folder, and gives what it said and how much it found done. */
export async function runInto(out: string, config: object, options = {}) {
  const said = { notices: [], found: null };
  await runExperiment(await planOf(config), {
    out,
    workers: 1,
    onNotice: (notice) => said.notices.push(notice),
    onProgress: ({ done }) => {
      said.found ??= done;
    },
    ...options,
  });
  return said;
}

/** Interrupts a run once that many runs are done. False if it finished first. */
export async function interruptAt(out: string, config: object, runs: number, options = {}) {
  const stop = new AbortController();
  const onProgress = ({ done }) => done >= runs && stop.abort();
  return runInto(out, config, { signal: stop.signal, onProgress, ...options }).then(
    () => false,
    (error) => {
      if (error !== stop.signal.reason) throw error;
      return true;
    },
  );
}

/** It fills every summary table, and has a name that a spreadsheet could misread. */
export const SPREADSHEET_CONFIG = {
  grid: ["plane", "torus:8x8"],
  patterns: [{ name: '=Größe, "x"', rle: "b2o$2o$bo!" }],
  soup: { size: "5x5" },
  runs: 12,
  max_generations: 300,
  census: true,
  observe: { at: [0, 9], measures: ["births"] },
};
