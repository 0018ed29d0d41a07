// The two writers of CSV rows. `csvText` is csv-stringify. `RowBuffer` writes bytes directly, for
// tables that get millions of rows a second, and leaves any field that needs quotes to `csvText`.
import { stringify } from "csv-stringify/sync";
import { formatNumber, formatValue, type Value } from "./csv.js";
import type { FileName, PerFile } from "./file-names.js";

/** Whole rows of one file. */
export interface Block {
  readonly bytes: Uint8Array;
  readonly rows: number;
}

/** The size of some rows. */
export interface Extent {
  readonly bytes: number;
  readonly rows: number;
}

export const COMMA = 0x2c;
export const LINE_END = 0x0a;

/** Room for any whole number, its separator, and the bytes that `putInteger` writes past its end. */
export const INTEGER_ROOM = 24;

const FIRST_BYTES = 256;
/** A buffer that has a `drain` passes its rows on once it holds this much. */
const DRAIN_BYTES = 1 << 22;

/** Printable ASCII without a comma or a quote. Such a field is written as it is. */
const PLAIN_FIELD = /^[ !#-+\--~]*$/;
const encoder = new TextEncoder();

/** Rows as CSV, each with its line end. */
export function csvText(rows: readonly (readonly Value[])[]): string {
  const fields = rows.map((row) => row.map(formatValue));
  return stringify(fields, { record_delimiter: "\n", quoted_match: /\r/ });
}

/** Fields that many rows share, each with its comma, for `RowBuffer.append`. */
export function encodeFields(values: readonly Value[]): Uint8Array {
  const buffer = new RowBuffer();
  for (const value of values) buffer.field(value);
  return buffer.block().bytes;
}

/** The digits of 0 to 999 as little-endian words, so that one store writes up to three. */
function digitWords(spell: (value: number) => string): Uint32Array {
  return Uint32Array.from({ length: 1000 }, (_, value) =>
    [...spell(value)].reduceRight((word, digit) => (word << 8) | digit.charCodeAt(0), 0),
  );
}

const LEADING_DIGITS = digitWords(String);
const PADDED_DIGITS = digitWords((value) => String(value).padStart(3, "0"));

/** Writes a whole number that is not negative, and returns the position after it. */
export function putInteger(view: DataView, at: number, value: number): number {
  if (value < 1000) {
    view.setUint32(at, LEADING_DIGITS[value]!, true);
    return at + (value < 10 ? 1 : value < 100 ? 2 : 3);
  }
  const thousands = Math.floor(value / 1000);
  const next = putInteger(view, at, thousands);
  view.setUint32(next, PADDED_DIGITS[value - thousands * 1000]!, true);
  return next + 3;
}

/** Collects rows as bytes. Building strings would take longer than the runs that they describe. */
export class RowBuffer {
  length = 0;
  rows = 0;
  view: DataView;
  /** Receives rows when the buffer is full. Their bytes are overwritten once it returns. */
  drain: ((block: Block) => void) | null = null;
  private drained: Extent = { bytes: 0, rows: 0 };
  private bytes: Uint8Array;

  /** A buffer in shared memory stays in shared memory when it grows. */
  constructor(buffer: ArrayBufferLike = new ArrayBuffer(FIRST_BYTES)) {
    this.bytes = new Uint8Array(buffer);
    this.view = new DataView(buffer);
  }

  reserve(room: number): void {
    if (this.length + room <= this.bytes.length) return;
    const Memory = this.bytes.buffer instanceof SharedArrayBuffer ? SharedArrayBuffer : ArrayBuffer;
    const grown = new Uint8Array(new Memory(2 ** Math.ceil(Math.log2(this.length + room))));
    grown.set(this.bytes.subarray(0, this.length));
    this.bytes = grown;
    this.view = new DataView(grown.buffer);
  }

  append(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.bytes.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Writes an ASCII field that needs no quotes, and its comma. */
  word(ascii: string): void {
    this.reserve(ascii.length + 1);
    for (let i = 0; i < ascii.length; i++) this.bytes[this.length++] = ascii.charCodeAt(i);
    this.bytes[this.length++] = COMMA;
  }

  /** Writes a numeric field and its comma. */
  number(value: number | null): void {
    if (value !== null && Number.isSafeInteger(value) && value >= 0) {
      this.digits(value);
      this.bytes[this.length++] = COMMA;
    } else {
      this.word(value === null ? "" : formatNumber(value));
    }
  }

  /** Writes any value and its comma. */
  field(value: Value | bigint): void {
    if (value === null || typeof value === "number") this.number(value);
    else if (typeof value === "bigint") this.word(String(value));
    else if (PLAIN_FIELD.test(value)) this.word(formatValue(value));
    else this.append(encoder.encode(`${csvText([[value]]).slice(0, -1)},`));
  }

  row(values: readonly Value[]): void {
    for (const value of values) this.field(value);
    this.endRow();
  }

  digits(value: number): void {
    this.reserve(INTEGER_ROOM);
    this.length = putInteger(this.view, this.length, value);
  }

  /** Ends the row in place of its last field's comma. */
  endRow(): void {
    this.bytes[this.length - 1] = LINE_END;
    this.rows++;
    this.drainIfFull();
  }

  /** Must be called only between rows. */
  drainIfFull(): void {
    if (this.length < DRAIN_BYTES || !this.drain) return;
    this.drain(this.block());
    this.drained = this.extent();
    this.length = 0;
    this.rows = 0;
  }

  /** The size of all rows so far, including those that were drained. */
  extent(): Extent {
    return { bytes: this.drained.bytes + this.length, rows: this.drained.rows + this.rows };
  }

  /** Writes a row that was read as Latin-1, one character for each byte, without its line end. */
  line(bytes: string): void {
    this.word(bytes);
    this.endRow();
  }

  appendRows(text: string, rows: number): void {
    this.append(encoder.encode(text));
    this.rows += rows;
  }

  block(): Block {
    return { bytes: this.bytes.subarray(0, this.length), rows: this.rows };
  }
}

/** A buffer for each file of a result folder. */
export type RowBuffers = PerFile<RowBuffer>;

export function rowBuffers(names: readonly FileName[]): RowBuffers {
  return Object.fromEntries(names.map((name) => [name, new RowBuffer()]));
}

/** Buffers that another thread can read. `spare` is memory to use again. */
export function sharedRowBuffers(
  names: readonly FileName[],
  spare: PerFile<ArrayBufferLike>,
): RowBuffers {
  return Object.fromEntries(
    names.map((name) => [name, new RowBuffer(spare[name] ?? new SharedArrayBuffer(FIRST_BYTES))]),
  );
}

export function blocksOf(buffers: RowBuffers): PerFile<Block> {
  return Object.fromEntries(Object.entries(buffers).map(([name, rows]) => [name, rows.block()]));
}
