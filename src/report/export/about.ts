// The workbook's sheet `about`: what was run, what each sheet holds, and what each column means.
import { groupedBy } from "../lists.js";
import { methodEntries } from "../page/method.js";
import { paragraphRow, type Sheet, type SheetRow } from "../sheets/worksheet.js";
import type { Study } from "../study/study.js";
import { counted } from "../wording.js";
import { meaningOf } from "./meanings.js";
import type { ExportedTable } from "./tables.js";

export type SheetNote = readonly [sheet: string, holds: string];

const WIDTHS = [34, 100, 44];

export function aboutSheet(
  study: Study,
  notes: readonly SheetNote[],
  tables: readonly ExportedTable[],
): Sheet {
  const { name, description, outcomes, groups, keptRuns } = study;
  const runs = `${counted(outcomes.runs, "run")} in ${counted(groups.length, "condition")}`;
  const kept = keptRuns === null ? "" : `. Under keep, the sheet runs lists ${keptRuns} of them`;
  const columns = tables.flatMap(({ name: table, columns }) =>
    columns.map((column) => ({ table, title: column.title, meaning: meaningOf(table, column) })),
  );
  // A column that means the same in several tables is listed once.
  const meanings = groupedBy(columns, ({ title, meaning }) => `${title} ${meaning}`).map((same) => [
    same[0]!.title,
    same[0]!.meaning ?? "",
    same.length === tables.length ? "all tables" : same.map(({ table }) => table).join(", "),
  ]);
  const rows: SheetRow[] = [
    [{ text: name, style: "title" }],
    ...section(
      ["What was run", "", ""],
      [["Question", description ?? ""], ["Runs", runs + kept], ...methodEntries(study)].filter(
        ([, value]) => value,
      ),
    ),
    ...section(["Sheet", "What it holds", ""], notes),
    ...section(["Column", "What it means", "Sheets"], meanings),
  ];
  return { name: "about", widths: WIDTHS, rows };
}

function section(header: readonly string[], rows: readonly (readonly string[])[]): SheetRow[] {
  return [
    [],
    header.map((text) => ({ text, style: "header" })),
    ...rows.map((row) => paragraphRow(row, WIDTHS)),
  ];
}
