// What the parts of an .xlsx file (ECMA-376) have in common.
import { html, Markup } from "../markup.js";

const SCHEMAS = "http://schemas.openxmlformats.org";

export const NAMESPACE = {
  sheet: `${SCHEMAS}/spreadsheetml/2006/main`,
  drawing: `${SCHEMAS}/drawingml/2006/main`,
  sheetDrawing: `${SCHEMAS}/drawingml/2006/spreadsheetDrawing`,
  chart: `${SCHEMAS}/drawingml/2006/chart`,
  relationships: `${SCHEMAS}/officeDocument/2006/relationships`,
  package: `${SCHEMAS}/package/2006`,
} as const;

export const XML_HEAD = new Markup('<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n');

/** The template escapes its values, which XML needs just as HTML does. */
export const xml = html;

/** Spreadsheets read `_x0041_` as "A", and XML parsers change or refuse control characters. */
const NEEDS_CODE = /_(?=x[0-9a-f]{4}_)|[^\t\n\u0020-\uffff]/gi;

/** Text as a spreadsheet must find it in a cell, to show it unchanged. */
export function coded(text: string): string {
  return text.replace(NEEDS_CODE, (character) => {
    return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  });
}

/** A to Z, then AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

/** Cells of one column, as a formula names them: `'chart data'!$C$2:$C$9`. Rows count from 1. */
export function reference(sheet: string, column: number, first: number, last = first): string {
  const cell = (row: number): string => `$${columnLetters(column)}$${row}`;
  return `'${sheet}'!${cell(first)}${last > first ? `:${cell(last)}` : ""}`;
}
