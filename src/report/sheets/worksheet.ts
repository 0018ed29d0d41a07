// One worksheet as SpreadsheetML (ECMA-376). Text is written inline, because a table of shared
// strings would have to hold every soup id until the end.
import { escapeText } from "../markup.js";

export type Cell = string | number | null;

export interface Sheet {
  readonly name: string;
  readonly columns: readonly { readonly title: string; readonly width: number }[];
  /** A row may be shorter than the header. */
  readonly rows: AsyncIterable<readonly Cell[]> | Iterable<readonly Cell[]>;
}

export const XML_HEAD = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
export const MAIN_NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/** Indexes into `cellXfs` below. Text is formatted as text, so it stays text when it is edited. */
const STYLE = { text: 1, header: 2 } as const;

export const STYLES = `${XML_HEAD}<styleSheet xmlns="${MAIN_NAMESPACE}">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="3">
<fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFE8EDF2"/></patternFill></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** A to Z, then AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

export class Worksheet {
  /** Rows written so far, the header included. */
  rows = 0;
  readonly #letters: readonly string[];

  constructor(
    readonly name: string,
    readonly columns: Sheet["columns"],
  ) {
    this.#letters = columns.map((_, index) => columnLetters(index));
  }

  /** Everything up to the header row, which is frozen together with the first column. */
  opening(): string {
    const pane = 'xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"';
    const widths = this.columns.map(
      ({ width }, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
    );
    const titles = this.columns.map(({ title }) => title);
    return (
      `${XML_HEAD}<worksheet xmlns="${MAIN_NAMESPACE}">` +
      `<sheetViews><sheetView workbookViewId="0"><pane ${pane}/></sheetView></sheetViews>` +
      `<cols>${widths.join("")}</cols><sheetData>${this.row(titles, STYLE.header)}`
    );
  }

  row(cells: readonly Cell[], textStyle: number = STYLE.text): string {
    const number = ++this.rows;
    let xml = `<row r="${number}">`;
    cells.forEach((cell, column) => {
      if (cell === null) return;
      xml += `<c r="${this.#letters[column]}${number}"`;
      xml += typeof cell === "number" ? `><v>${cell}</v></c>` : textCell(cell, textStyle);
    });
    return `${xml}</row>`;
  }

  closing(): string {
    const range = this.filterRange().replaceAll("$", "");
    return `</sheetData><autoFilter ref="${range}"/></worksheet>`;
  }

  filterRange(): string {
    return `$A$1:$${this.#letters.at(-1)}$${this.rows}`;
  }
}

const PLAIN_TEXT = /^[\w/:.-]*$/;
/** Spreadsheets read `_x0041_` as "A", and XML parsers change or refuse control characters. */
const NEEDS_CODE = /_(?=x[0-9a-f]{4}_)|[^\t\n\u0020-\uffff]/gi;

function textCell(text: string, style: number): string {
  const coded = text.replace(NEEDS_CODE, (character) => {
    return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  });
  const content = PLAIN_TEXT.test(coded)
    ? `<t>${coded}</t>`
    : `<t xml:space="preserve">${escapeText(coded)}</t>`;
  return ` s="${style}" t="inlineStr"><is>${content}</is></c>`;
}
