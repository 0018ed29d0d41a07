// Ways to time lifelab and its peers, each as a whole process. Every measure is a rate: more is faster.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "csv-parse/sync";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BIN = join(ROOT, "bin/lifelab.js");

const folder = mkdtempSync(join(tmpdir(), "lifelab-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const inScratch = (name) => join(folder, name);
export const readTable = (path) => parse(readFileSync(path), { columns: true });

export function seconds(program, args, cwd = folder) {
  const start = performance.now();
  const { status, error, stderr } = spawnSync(program, args, {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (status !== 0) throw new Error(`${program} ${args.join(" ")} failed: ${error ?? stderr}`);
  return (performance.now() - start) / 1000;
}

export const lifelabSeconds = (...args) => seconds(process.execPath, [BIN, ...args]);

/** Runs an experiment: with one worker and no series, unless told otherwise. */
export function experiment(config, workers = 1) {
  const [file, out] = [inScratch("bench.json"), inScratch("results")];
  writeFileSync(file, JSON.stringify({ seed: "bench", series: false, ...config }));
  rmSync(out, { recursive: true, force: true });
  const flags = ["--out", out, "--workers", `${workers}`, "--quiet"];
  const time = lifelabSeconds("run", file, ...flags);
  const total = (table, column) =>
    readTable(join(out, table)).reduce((sum, row) => sum + Number(row[column]), 0);
  return {
    runs: total("summary.csv", "runs") / time,
    generations: total("runs.csv", "generations") / time,
  };
}

/** Saves a pattern, or the first soup of an experiment, for a peer to read. */
export function rleOf(source) {
  const file = inScratch("peer.rle");
  if (typeof source !== "string") experiment({ ...source, runs: 1, max_generations: 1 });
  const what = typeof source === "string" ? [source] : [inScratch("results"), "--run", "1"];
  rmSync(file, { force: true });
  lifelabSeconds("show", ...what, "--format", "rle", "-o", file);
  return file;
}

const onPath = (program) => (spawnSync(program, ["--help"]).error ? undefined : program);

const hasNumpy = (program) => spawnSync(program, ["-c", "import numpy"]).status === 0;

export const PEERS = {
  NumPy: {
    program: ["python3", "/usr/bin/python3"].find(hasNumpy),
    missing: "python3 cannot import it",
  },
  bgolly: { program: onPath("bgolly"), missing: "bgolly is not on PATH" },
  apgsearch: { program: process.env.APGSEARCH, missing: "APGSEARCH does not name its executable" },
  lifealg: { program: process.env.LIFEALG, missing: "LIFEALG does not name its executable" },
};

/** With -i 1 it counts the population of every generation, as lifelab does. */
export const bgollySeconds = (file, generations, algorithm = "QuickLife") =>
  seconds(PEERS.bgolly.program, [
    "-a",
    algorithm,
    "-s",
    join(ROOT, "rules/"),
    "-i",
    "1",
    "-m",
    `${generations}`,
    file,
  ]);

/** The same soups as ours. `-t 1` turns the upload off, and `-v 0` the peer review. */
export const apgsearchSeconds = (soups, threads) =>
  seconds(PEERS.apgsearch.program, [
    "-n",
    `${soups}`,
    "-s",
    "bench_",
    "-t",
    "1",
    "-v",
    "0",
    "-i",
    "1",
    ...(threads > 1 ? ["-p", `${threads}`] : []),
  ]);

export const lifealgSeconds = (side, generations) =>
  seconds(PEERS.lifealg.program, [
    "-w",
    `${side}`,
    "-h",
    `${side}`,
    "-r",
    "-m",
    `${generations}`,
    "avx22",
  ]);
