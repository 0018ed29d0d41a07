// npm run bench [-- [--rounds N] [WORKLOAD...]]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { formatTable } from "../../dist/cli/table.js";
import { PEERS } from "./measure.js";
import { WORKLOADS } from "./workloads.js";

const { values, positionals } = parseArgs({
  options: { rounds: { type: "string", default: "3" } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
const names = [...new Set(WORKLOADS.map(({ name }) => name))];
if (!(rounds >= 1) || positionals.some((name) => !names.includes(name))) {
  console.error(`usage: npm run bench -- [--rounds N] [${names.join(" | ")}]...`);
  process.exit(1);
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const { format } = new Intl.NumberFormat("en", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

const rows = [];
const skipped = [];
for (const { name, against, unit, missing, ours, theirs } of WORKLOADS) {
  if (positionals.length > 0 && !positionals.includes(name)) continue;
  if (missing) {
    skipped.push(`Could not run ${name}: ${missing}.`);
    continue;
  }
  const peer = PEERS[against];
  const comparable = !peer || peer.program !== undefined;
  if (!comparable) skipped.push(`Could not compare ${name} with ${against}: ${peer.missing}.`);
  console.error(`${name} against ${against}...`);
  // Taking turns spreads any change in the machine's load over both sides. The first round may
  // have to fill the cache of native kernels, and the median leaves it out.
  const pairs = Array.from({ length: rounds }, () => [ours(), comparable ? theirs() : null]);
  const compared = comparable
    ? [format(median(pairs.map(([, b]) => b))), `${format(median(pairs.map(([a, b]) => a / b)))}x`]
    : ["", ""];
  rows.push([name, against, unit, format(median(pairs.map(([a]) => a))), ...compared]);
}

console.log(
  `${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}, medians of ${rounds}\n`,
);
console.log(formatTable(["workload", "against", "unit", "ours", "theirs", "ratio"], rows));
for (const line of skipped) console.log(line);
