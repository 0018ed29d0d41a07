import { counted, grouped } from "../../core/support/messages.js";
import { typedPath } from "../../core/support/paths.js";
import { PART_COLUMN } from "../../experiment/starts/parts.js";
import { parseQuery } from "../../run/query.js";
import { findRuns } from "../../run/search.js";
import { openResults, type ResultFolder, type Row } from "../../store/index.js";
import { csvText } from "../../store/tables/row-buffer.js";
import { defineCommand, EXIT } from "../command.js";
import { integerFlag, textFlag } from "../flags.js";
import { showingProgress } from "../progress.js";
import { plain, splitSettings, tableOf } from "../row-table.js";
import { inform, print, warn } from "../terminal.js";

const MOST_ON_A_TERMINAL = 1000;
const ROWS_PER_WRITE = 1000;
const WRITE_MS = 200;

export const command = defineCommand({
  options: (parser) =>
    parser
      .positional("dir", { type: "string", demandOption: true, describe: "A result folder" })
      .options({
        where: {
          type: "string",
          array: true,
          requiresArg: true,
          describe: "A test of a column of runs.csv, with =, !=, <, <=, > or >=; all must hold",
        },
        has: textFlag("has", "An object that the run leaves, by name or apgcode"),
        by: textFlag("by", "Sort by this column, from the highest"),
        top: integerFlag("top", "List at most this many"),
      })
      .example("$0 results/census --has toad --top 5", "The first five soups that leave a toad")
      .example("$0 results/hunt --where 'lifespan>=5000' --by lifespan", "The long-lived ones"),

  async run({ dir, where = [], has, by, top }) {
    const folder = openResults(dir);
    const { plan } = folder;
    const search = parseQuery({ where, has, by, top }, plan, "--");
    if (plan.keep) {
      const kept = `${grouped(folder.count("runs"))} of its ${counted(folder.runs, "run", grouped)}`;
      warn(`${dir} keeps the rows of ${kept}, and only those are searched.`);
    }
    await showingProgress("Searching", async (activity) => {
      const onReplay = (run: number): void => activity.begin(`Replaying run ${grouped(run)}`);
      const rows = findRuns(activity.watch(folder), { ...search, onReplay });
      if (!process.stdout.isTTY) return printCsv(rows, folder);
      const named = [...where.map((text) => text.split(/[<>=!]/)[0]!.trim()), ...(by ? [by] : [])];
      return printTable(rows, folder, named);
    });
    return EXIT.ok;
  },
});

async function printCsv(rows: AsyncIterable<Row>, folder: ResultFolder): Promise<void> {
  const columns = folder.columns("runs");
  let batch: Row[string][][] = [[...columns]];
  let due = 0;
  const flush = (): Promise<Error | null | undefined> => {
    const text = csvText(batch);
    batch = [];
    due = performance.now() + WRITE_MS;
    return new Promise((resolve) => process.stdout.write(text, resolve));
  };
  for await (const row of rows) {
    batch.push(columns.map((column) => row[column]!));
    if (batch.length < ROWS_PER_WRITE && performance.now() < due) continue;
    // The search ends if the reader has closed the pipe, as `head` does.
    if (await flush()) return;
  }
  await flush();
}

async function printTable(
  found: AsyncIterable<Row>,
  { dir }: ResultFolder,
  named: readonly string[],
): Promise<void> {
  const rows: Row[] = [];
  for await (const row of found) if (rows.push(row) > MOST_ON_A_TERMINAL) break;
  if (rows.length === 0) return inform("No run matches.");
  const hasMore = rows.splice(MOST_ON_A_TERMINAL).length > 0;
  const { varying, shared } = splitSettings(rows);
  const ofParts = Object.keys(rows[0]!).filter((column) => PART_COLUMN.test(column));
  const ofStart = ofParts.length > 0 ? ofParts : ["cells"];
  const measures = ["soup_id", ...ofStart, "outcome", "lifespan", "period", "final_population"];
  const columns = [...new Set(["run", ...varying, ...measures, ...named])];
  print(`${counted(rows.length, "run", grouped)}${shared}\n${tableOf(rows, columns.map(plain))}`);
  if (hasMore) print("... and more. Use --top, or send all to a file with > found.csv.");
  print(`\nTo replay one: lifelab show ${typedPath(dir)} --run ${rows[0]!.run}`);
}
