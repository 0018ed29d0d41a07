import { isUtf8 } from "node:buffer";
import { LIMITS } from "../core/limits.js";
import { InputError } from "../core/support/input-error.js";

const [LF, CR, END_OF_FILE] = [0x0a, 0x0d, 0x1a];

/** The most that deflate can shrink data by. */
const BEST_RATIO = 1032;

/** Binary files that people have in place of text, by their first bytes. */
const BINARY: readonly (readonly [signature: string, explanation: string])[] = [
  ["PK\x03\x04", "it is a zip archive, which is not supported. Unpack it and name the files in it"],
  ["\x89PNG", "it is a PNG image, not text"],
  ["GIF8", "it is a GIF image, not text"],
  ["\xff\xd8\xff", "it is a JPEG image, not text"],
  ["%PDF", "it is a PDF document, not text"],
  ["BZh9", "it is packed with bzip2, and only gzip is supported. Unpack it"],
  ["\xfd7zXZ", "it is packed with xz, and only gzip is supported. Unpack it"],
  ["\xff\xfe\0\0", "it is in UTF-32, which is not supported. Save it as UTF-8"],
  ["\0\0\xfe\xff", "it is in UTF-32, which is not supported. Save it as UTF-8"],
];

/**
 * The text of a file as any editor saves it: gzipped or not; UTF-8, UTF-16 or Latin-1; with any line
 * ends, which become LF. `bytes` may be overwritten, which keeps the largest file to one copy.
 */
export function decodeText(bytes: Uint8Array, name: string): string {
  let data = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // A server that gzips a .gz file leaves two layers.
  for (let layer = 0; layer < 2 && data[0] === 0x1f && data[1] === 0x8b; layer++) {
    data = gunzip(data, name);
  }
  if (data.length > LIMITS.fileBytes) throw tooLarge(name);
  const beginning = data.toString("latin1", 0, 8);
  const binary = BINARY.find(([signature]) => beginning.startsWith(signature));
  if (binary) throw new InputError(`${name}: ${binary[1]}.`);

  const order = utf16Order(data);
  const text = order ? decodeUtf16(data, order, name) : decodeBytes(data);
  if (text.includes("\0")) throw new InputError(`${name}: it is a binary file, not text.`);
  return text;
}

export function tooLarge(name: string): InputError {
  const limit = `${LIMITS.fileBytes / 2 ** 20} MiB`;
  return new InputError(
    `${name}: the file is past the limit of ${limit}, measured after unzipping.`,
  );
}

function gunzip(data: Buffer, name: string): Buffer<ArrayBuffer> {
  // Loaded here, so that reading a plain file does not wait for it.
  const zlib = process.getBuiltinModule("node:zlib");
  // The trailer's size is only a hint, but a true one saves joining chunks into a second copy.
  const hint = data.length < 4 ? 0 : data.readUInt32LE(data.length - 4);
  const chunkSize = Math.min(hint, BEST_RATIO * data.length, LIMITS.fileBytes) + 2 ** 16;
  try {
    return zlib.gunzipSync(data, { chunkSize, maxOutputLength: LIMITS.fileBytes });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(name);
    throw new InputError(`${name}: the gzip data is damaged (${message}). Download it again.`);
  }
}

/** By the byte order mark, or else by the zero byte that an ASCII character has in UTF-16. */
function utf16Order([a, b, c, d]: Buffer): "little" | "big" | null {
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "little";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "big";
  return null;
}

function decodeUtf16(data: Buffer, order: "little" | "big", name: string): string {
  if (data.length % 2 === 1) {
    throw new InputError(`${name}: the UTF-16 text ends inside a character. Save it as UTF-8.`);
  }
  const aligned = data.byteOffset % 2 === 0 ? data : Buffer.from(new Uint8Array(data).buffer);
  if (order === "big") aligned.swap16();
  const units = new Uint16Array(aligned.buffer, aligned.byteOffset, aligned.length / 2);
  return aligned.toString("utf16le", units[0] === 0xfeff ? 2 : 0, 2 * tidyLineEnds(units));
}

function decodeBytes(data: Buffer): string {
  const start = data[0] === 0xef && data[1] === 0xbb && data[2] === 0xbf ? 3 : 0;
  const bytes = data.subarray(start, tidyLineEnds(data));
  return isUtf8(bytes) ? bytes.toString("utf8") : bytes.toString("latin1");
}

/** Turns CR, CRLF and the CRCRLF of a double conversion into LF, and gives the new length. */
function tidyLineEnds(units: Uint8Array | Uint16Array): number {
  const length = units.length - Number(units.at(-1) === END_OF_FILE);
  let kept = units.indexOf(CR);
  if (kept < 0) return length;
  for (let i = kept; i < length; i++) {
    const unit = units[i]!;
    if (unit !== CR) units[kept++] = unit;
    else if (units[i + 1] !== LF && (units[i + 1] !== CR || units[i + 2] !== LF))
      units[kept++] = LF;
  }
  return kept;
}
