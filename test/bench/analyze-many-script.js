// node analyze-many-script.js KIND RUNS WORKERS: a user's script that analyses 16x16 starts.
import { hash } from "node:crypto";
import { analyzeMany } from "lifelab";

const [kind, runs, workers] = process.argv.slice(2);

/** Calls `visit` for each live cell of the soup that `run` makes from this id. */
function forEachCell(id, visit) {
  const digest = hash("sha256", id, "buffer");
  for (let i = 0; i < 256; i++) if ((digest[i >> 3] << (i & 7)) & 128) visit(i & 15, i >> 4);
}

/** A table keeps the script's own work small beside that of analyzeMany. */
const BYTE_AS_RLE = Array.from({ length: 256 }, (_, byte) =>
  byte
    .toString(2)
    .padStart(8, "0")
    .replace(/./g, (bit) => "bo"[bit]),
);

const rows = Array.from({ length: 16 }, () => new Uint8Array(16));
const SOURCES = {
  soup: (id) => `soup:${id}`,
  rows(id) {
    for (const row of rows) row.fill(0);
    forEachCell(id, (x, y) => {
      rows[y][x] = 1;
    });
    return { rows };
  },
  cells(id) {
    const cells = [];
    forEachCell(id, (x, y) => cells.push([x, y]));
    return { cells };
  },
  rle(id) {
    const digest = hash("sha256", id, "buffer");
    const lines = rows.map((_, y) => BYTE_AS_RLE[digest[2 * y]] + BYTE_AS_RLE[digest[2 * y + 1]]);
    return { text: `x = 16, y = 16, rule = B3/S23\n${lines.join("$")}!` };
  },
};

function* sources() {
  for (let i = 0; i < Number(runs); i++) yield SOURCES[kind](`bench_${i}`);
}

let generations = 0;
for await (const verdict of analyzeMany(sources(), { workers: Number(workers) })) {
  generations += verdict.generations;
}
console.log(generations);
