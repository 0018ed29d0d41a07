import { join } from "node:path";
import { apgsearchSeconds, experiment, ROOT, seconds } from "./measure.js";

export const SOUPS = { soup: { size: "16x16" }, runs: 100_000, census: true };
/** So few that starting and warming up count. */
const FEW = { ...SOUPS, runs: 5000 };
const SCRIPT = join(ROOT, "test/bench/analyze-many-script.js");

export const PLANE_SOUPS = [
  ...[
    ["soups", 1],
    ["soups-two-threads", 2],
  ].map(([name, threads]) => ({
    name,
    against: "apgsearch",
    unit: "soups/s",
    ours: () => experiment(SOUPS, threads).runs,
    theirs: () => SOUPS.runs / apgsearchSeconds(SOUPS.runs, threads),
  })),
  {
    name: "soups-5000",
    against: "100,000 soups",
    unit: "soups/s",
    ours: () => experiment(FEW).runs,
    theirs: () => experiment(SOUPS).runs,
  },
  ...["cells", "rows", "rle", "soup"].map((kind) => ({
    name: `analyze-many-${kind}`,
    against: "run",
    unit: "soups/s",
    ours: () => SOUPS.runs / seconds(process.execPath, [SCRIPT, kind, `${SOUPS.runs}`, "2"]),
    theirs: () => experiment(SOUPS, 2).runs,
  })),
];
