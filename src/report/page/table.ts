import { type Content, html, type Markup } from "../markup.js";
import { MOST_TABLE_ROWS } from "../study/runs.js";
import { exact } from "../wording.js";

/** A longer table starts folded, so that it does not bury what follows, and is not printed. */
const MOST_OPEN_ROWS = 40;

export type Column<Row> = readonly [title: string, cell: (row: Row) => Content];

interface Notes {
  /** What the rows are, in the plural. */
  readonly noun: string;
  /** Where the rows past the limit are found. */
  readonly file?: string;
  readonly note?: string;
}

/** The first column names the row. A column that is false is left out. */
export function bareTable<Row>(
  rows: readonly Row[],
  columns: readonly (Column<Row> | false)[],
): Markup {
  const shown = columns.filter((column) => column !== false);
  const body = rows.map((row) => {
    const [name, ...cells] = shown.map(([, cell]) => cell(row));
    return html`<tr><th scope="row">${name!}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`;
  });
  return html`<div class="scroll" tabindex="0"><table>
<thead><tr>${shown.map(([title]) => html`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${body}</tbody></table></div>`;
}

/** A table with its note, folded if it is long. It is null if there are no rows. */
export function table<Row>(
  rows: readonly Row[],
  columns: readonly (Column<Row> | false)[],
  { noun, file = "summary.csv", note }: Notes,
): Markup | null {
  if (rows.length === 0) return null;
  const whole = html`${bareTable(rows.slice(0, MOST_TABLE_ROWS), columns)}${note ? html`<p class="note">${note}</p>` : null}`;
  if (rows.length <= MOST_OPEN_ROWS) return whole;
  const summary =
    rows.length > MOST_TABLE_ROWS
      ? `Table of the first ${exact(MOST_TABLE_ROWS)} of ${exact(rows.length)} ${noun}; see ${file} for the rest`
      : `Table of all ${exact(rows.length)} ${noun}`;
  return html`<details><summary>${summary}</summary>${whole}</details>`;
}
