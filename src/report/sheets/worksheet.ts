// One worksheet as XML. Text is written inline, because a table of shared strings would have to
// hold every soup id until the end.
import { escapeText, type Markup } from "../markup.js";
import { coded, columnLetters, NAMESPACE, XML_HEAD, xml } from "./xml.js";

/** Excel refuses a file that passes one of these. A row's height is in points. */
export const SHEET_LIMITS = {
  rows: 1_048_576,
  columns: 16_384,
  nameLength: 31,
  textLength: 32_767,
  height: 409,
} as const;

/** Indexes into `cellXfs` below. Text is formatted as text, so it stays text when it is edited. */
const STYLE = { text: 1, header: 2, title: 3, paragraph: 4 } as const;

export type Cell =
  | string
  | number
  | null
  | { readonly text: string; readonly style: keyof typeof STYLE }
  /** The value is what the formula gives, for programs that do not calculate. */
  | { readonly formula: string; readonly value: number };

/** A row may be shorter than the others. A height is in points. */
export type SheetRow = readonly Cell[] & { readonly height?: number };

const POINTS_PER_LINE = 15;

/** A row of wrapped texts in columns of the given widths, which is high enough to show them. */
export function paragraphRow(texts: readonly string[], widths: readonly number[]): SheetRow {
  const lines = Math.max(1, ...texts.map(({ length }, i) => Math.ceil(length / widths[i]!)));
  const cells = texts.map((text): Cell => (text ? { text, style: "paragraph" } : null));
  return Object.assign(cells, { height: Math.min(SHEET_LIMITS.height, lines * POINTS_PER_LINE) });
}

/** A chart's XML, and the cells that it covers: one column, and the rows from `top`, counted from 0. */
export interface PlacedChart {
  readonly title: string;
  readonly xml: Markup;
  readonly column: number;
  readonly top: number;
  readonly rows: number;
}

export interface Sheet {
  readonly name: string;
  /** The width of each column, in characters. */
  readonly widths: readonly number[];
  /** A first row that stays in view, as does the first column. A sheet without one is for reading. */
  readonly header?: readonly string[];
  readonly hasFilter?: boolean;
  readonly rows: AsyncIterable<SheetRow> | Iterable<SheetRow>;
  readonly charts?: readonly PlacedChart[];
  /** The rows after which a printed page ends. */
  readonly pageBreaks?: readonly number[];
}

export const STYLES = xml`${XML_HEAD}<styleSheet xmlns="${NAMESPACE.sheet}">
<fonts count="3">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="15"/><name val="Calibri"/></font>
</fonts>
<fills count="3">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE8EDF2"/></patternFill></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="5">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1"/>
<xf numFmtId="0" fontId="2" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

export class Worksheet {
  /** Rows written so far, the header included. */
  rows = 0;
  readonly #letters: readonly string[];

  constructor(readonly sheet: Omit<Sheet, "rows">) {
    this.#letters = sheet.widths.map((_, index) => columnLetters(index));
  }

  /** Everything up to and including the header. */
  opening(): string {
    const { widths, header } = this.sheet;
    const view = header
      ? xml`<sheetView workbookViewId="0"><pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/></sheetView>`
      : xml`<sheetView showGridLines="0" workbookViewId="0"/>`;
    const columns = widths.map(
      (width, i) => xml`<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
    );
    const start = xml`${XML_HEAD}<worksheet xmlns="${NAMESPACE.sheet}" xmlns:r="${NAMESPACE.relationships}">
${!header && xml`<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>`}<sheetViews>${view}</sheetViews>
<cols>${columns}</cols><sheetData>`;
    return start.text + (header ? this.row(header.map((text) => ({ text, style: "header" }))) : "");
  }

  row(cells: SheetRow): string {
    const number = ++this.rows;
    let text = `<row r="${number}"${cells.height ? ` ht="${cells.height}" customHeight="1"` : ""}>`;
    cells.forEach((cell, column) => {
      if (cell !== null) text += `<c r="${this.#letters[column]}${number}"${contentOf(cell)}</c>`;
    });
    return `${text}</row>`;
  }

  closing(): string {
    const { header, hasFilter, charts = [], pageBreaks = [] } = this.sheet;
    const breaks = pageBreaks.map((row) => xml`<brk id="${row}" max="16383" man="1"/>`);
    return xml`</sheetData>${[
      hasFilter === true && xml`<autoFilter ref="${this.range().replaceAll("$", "")}"/>`,
      !header && xml`<pageSetup fitToHeight="0"/>`,
      breaks.length > 0 &&
        xml`<rowBreaks count="${breaks.length}" manualBreakCount="${breaks.length}">${breaks}</rowBreaks>`,
      charts.length > 0 && xml`<drawing r:id="rId1"/>`,
    ]}</worksheet>`.text;
  }

  /** All the cells written so far. */
  range(): string {
    return `$A$1:$${this.#letters.at(-1)}$${this.rows}`;
  }
}

/** A cell's XML, from its attributes on. */
function contentOf(cell: NonNullable<Cell>): string {
  if (typeof cell === "number") return `><v>${cell}</v>`;
  if (typeof cell === "string") return inlineText(cell, STYLE.text);
  if ("text" in cell) return inlineText(cell.text, STYLE[cell.style]);
  return `><f>${escapeText(cell.formula)}</f><v>${cell.value}</v>`;
}

function inlineText(text: string, style: number): string {
  const most = SHEET_LIMITS.textLength;
  const safe = escapeText(coded(text.length > most ? `${text.slice(0, most - 1)}…` : text));
  // Excel trims text unless it is told not to.
  const space = text === text.trim() ? "" : ' xml:space="preserve"';
  return ` s="${style}" t="inlineStr"><is><t${space}>${safe}</t></is>`;
}
