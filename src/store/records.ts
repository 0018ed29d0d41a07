import { createReadStream } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { crc32 } from "node:zlib";
import { parse } from "csv-parse/sync";
import { checkDigest, DamagedFileError, type FileRecord } from "./files.js";

/**
 * The records of a CSV file that lifelab wrote, as far as `record` goes, header first, a batch at a time. Nearly all have
 * no quotes, and splitting those is many times faster than parsing them.
 */
export async function* readRecords(path: string, record: FileRecord): AsyncGenerator<string[][]> {
  const decoder = new StringDecoder("utf8");
  let digest = 0;
  let rest = "";
  let read = 0;
  for await (const bytes of createReadStream(path, {
    end: record.bytes - 1,
  }) as AsyncIterable<Buffer>) {
    digest = crc32(bytes, digest);
    read += bytes.length;
    if (read >= record.bytes) checkDigest(path, record, digest);
    const text = rest + decoder.write(bytes);
    const end = text.includes('"') ? endOfQuotedRecords(text) : text.lastIndexOf("\n") + 1;
    rest = text.slice(end);
    if (end === 0) continue;
    yield recordsIn(path, text.slice(0, end));
  }
  checkDigest(path, record, digest);
}

/** Of whole rows, each with its line end. */
export function recordsIn(path: string, text: string): string[][] {
  if (!text.includes('"')) {
    const lines = text.split("\n");
    return lines.slice(0, -1).map((line) => line.split(","));
  }
  try {
    return parse(text, { record_delimiter: "\n" });
  } catch {
    throw new DamagedFileError(path, "it is no longer valid CSV");
  }
}

/** The position after the last line end that is outside quotes. */
function endOfQuotedRecords(text: string): number {
  let end = 0;
  let inQuotes = false;
  for (const { 0: mark, index } of text.matchAll(/["\n]/g)) {
    if (mark === '"') inQuotes = !inQuotes;
    else if (!inQuotes) end = index + 1;
  }
  return end;
}
