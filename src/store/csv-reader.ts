// The reader of the tables that lifelab wrote. A caller first checks that the file is unchanged.
import { StringDecoder } from "node:string_decoder";
import { parse } from "csv-parse/sync";
import { isTextColumn, type Value } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import { endsInsideQuotes } from "./files/slices.js";
import { parseNumberField, protectText } from "./tables/csv.js";

/** A row by column name: numbers as numbers, text as the user wrote it, null for an empty field. */
export type Row = Readonly<Record<string, Value>>;

/** Parses CSV as it is read. Without `columns`, the first line is the header. */
export function* readRows(
  blocks: Iterable<Buffer>,
  plan: Plan,
  columns?: readonly string[],
): Generator<Row> {
  let toRow = columns && rowConverter(columns, plan);
  for (const text of wholeRows(blocks)) {
    for (const fields of parseRecords(text)) {
      if (toRow) yield toRow(fields);
      else toRow = rowConverter(fields, plan);
    }
  }
}

/** Regroups blocks of bytes into texts of whole rows, each without its last line end. */
function* wholeRows(blocks: Iterable<Buffer>): Generator<string> {
  const decoder = new StringDecoder("utf8");
  let text = "";
  for (const block of blocks) {
    text += decoder.write(block);
    const rows = text.slice(0, Math.max(0, text.lastIndexOf("\n")));
    if (rows === "" || endsInsideQuotes(rows)) continue;
    yield rows;
    text = text.slice(rows.length + 1);
  }
}

/** Most tables have no quotes. Splitting those is six times as fast as csv-parse. */
function parseRecords(text: string): string[][] {
  // Rows that an older release left waiting lack the last columns of those that are added to them.
  if (text.includes('"')) return parse(text, { record_delimiter: "\n", relax_column_count: true });
  return text.split("\n").map((line) => line.split(","));
}

type Fields = readonly string[];

function rowConverter(columns: Fields, plan: Plan): (fields: Fields) => Row {
  // A ' was put before text that looks like a formula. A user's own text may start with ' too, so
  // the plan decides which of the two a field is.
  const seedIsProtected = protectText(plan.seed) !== plan.seed;
  // In a table by generation, a script's measure may have the name of a text column of runs.csv.
  const holdsOnlyNumbers = columns[2] === "generation";
  const conditionAt = columns.indexOf("condition");
  const patternOf = (fields: Fields): string | null =>
    conditionFields(plan, Number(fields[conditionAt]) - 1).pattern;
  const readers = columns.map((column): ((field: string, fields: Fields) => Value) => {
    if (column === "pattern") {
      return (field, fields) => (field.startsWith("'") ? patternOf(fields) : field);
    }
    if (column === "soup_id" && seedIsProtected) return (field) => field.slice(1);
    return isTextColumn(column) && !holdsOnlyNumbers ? (field) => field : parseNumberField;
  });
  // V8 keeps copies of one object fast. An object built key by key is slow past a dozen keys.
  const empty: Row = Object.fromEntries(columns.map((column) => [column, null]));
  return (fields) => {
    const row = { ...empty };
    for (let i = 0; i < columns.length; i++) {
      const field = fields[i];
      if (field) row[columns[i]!] = readers[i]!(field, fields);
    }
    return row;
  };
}
