import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { type Dialect, exportCsv, exportWorkbook, tablesOf } from "../../report/export.js";
import { Output } from "../../report/output.js";
import { SHEET_ROWS } from "../../report/sheets/workbook.js";
import { openResults, type ResultFolder } from "../../store/index.js";
import { defineCommand, EXIT } from "../command.js";
import { flag } from "../flags.js";
import { exitOnSignal } from "../interruption.js";
import { showingProgress } from "../progress.js";
import { inform, print, warn } from "../terminal.js";

const TARGETS = ["xlsx", "csv-excel", "csv-excel-eu"] as const;
const CHOICES = "xlsx, csv-excel or csv-excel-eu";

export const command = defineCommand({
  options: (parser) =>
    parser
      .positional("dir", { type: "string", demandOption: true, describe: "A result folder" })
      .options({
        to: flag(
          "to",
          "xlsx, csv-excel (BOM, CRLF) or csv-excel-eu (also semicolons and decimal commas)",
          parseTarget,
        ),
      }),

  async run({ dir, to }) {
    if (to === undefined) throw new InputError(`--to is missing. Add --to ${CHOICES}.`);
    const folder = openResults(dir);
    exitOnSignal();
    await showingProgress("Exporting", (activity) => {
      const watched = activity.watch(folder);
      const output = new Output(dir, warn);
      return to === "xlsx" ? writeWorkbook(watched, output) : writeCsvs(watched, to, output);
    });
    return EXIT.ok;
  },
});

function parseTarget(text: string): (typeof TARGETS)[number] {
  const target = TARGETS.find((name) => name === text.toLowerCase());
  if (target) return target;
  throw new InputError(`--to takes ${CHOICES}, not "${text}".`);
}

async function writeWorkbook(folder: ResultFolder, output: Output): Promise<void> {
  const { path, sheets } = await exportWorkbook(folder, output);
  print(path);
  inform(`Sheets: ${sheets.join(", ")}.`);
}

async function writeCsvs(folder: ResultFolder, dialect: Dialect, output: Output): Promise<void> {
  for (const table of tablesOf(folder)) {
    const path = await exportCsv(folder, table, dialect, output);
    print(path);
    if (folder.count(table) < SHEET_ROWS) continue;
    warn(
      `${path} is longer than the ${grouped(SHEET_ROWS)} rows that a spreadsheet opens. ` +
        "Use --to xlsx, which continues on further sheets.",
    );
  }
}
