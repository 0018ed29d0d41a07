// Turns the bytes of an input file into text.
import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { LIMITS } from "../core/limits.js";
import { InputError } from "../core/support/input-error.js";

/** Decodes a file that may be gzipped. Every kind of line end becomes LF. */
export function decodeText(bytes: Uint8Array, name: string): string {
  const data = bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzip(bytes, name) : bytes;
  const text = new TextDecoder(encodingOf(data)).decode(data);
  if (text.includes("\0")) {
    const cause = text.startsWith("PK")
      ? "it is a zip archive. Unpack it and name the files in it"
      : "it is a binary file, not text. Unpack it, or save it as plain text in UTF-8";
    throw new InputError(`${name}: ${cause}.`);
  }
  // DOS editors end a file with Ctrl-Z.
  return withLineFeeds(text.endsWith("\x1a") ? text.slice(0, -1) : text);
}

/** Turns CRLF and CR into LF, and also the CR CR LF of a file that was converted twice. */
export function withLineFeeds(text: string): string {
  // Replacing millions of line ends in one call would take a gigabyte, so it is done in pieces.
  return text.replace(/\r.{0,65536}\r*\n?/gs, (piece) => piece.split(/\r\r\n|\r\n?/).join("\n"));
}

export function tooLarge(name: string): InputError {
  const limit = `${LIMITS.fileBytes / 2 ** 20} MiB`;
  return new InputError(
    `${name}: the file is past the limit of ${limit}, measured after unzipping.`,
  );
}

/**
 * Chooses among the three encodings that the manual promises. TextDecoder has to be told which, and
 * a statistical detector would have too little text to go on in a file of a few lines.
 */
function encodingOf(data: Uint8Array): string {
  // UTF-16 starts with a byte order mark, or with an ASCII character, whose other byte is zero.
  if (data[0] === 0xff || data[1] === 0) return "utf-16le";
  if (data[0] === 0xfe || data[0] === 0) return "utf-16be";
  return isUtf8(data) ? "utf-8" : "latin1";
}

function gunzip(data: Uint8Array, name: string): Uint8Array {
  try {
    return gunzipSync(data, { maxOutputLength: LIMITS.fileBytes });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(name);
    throw new InputError(`${name}: the gzip data is damaged (${message}). Download it again.`);
  }
}
