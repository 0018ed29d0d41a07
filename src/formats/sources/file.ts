import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { LIMITS } from "../../core/limits.js";
import { InputError } from "../../core/support/input-error.js";
import { causeOf } from "../../core/support/write-error.js";
import { decodeText, tooLarge } from "../text.js";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file. Check the path",
  EISDIR: "it is a folder, not a file",
};

/** Reads a text file, with its line ends converted to LF. Messages call the file `name`. */
export function readText(path: string, name: string = path): string {
  const bytes = readBytes(path, name);
  noteInput(path);
  return decodeText(bytes, name);
}

function readBytes(path: string, name: string): Uint8Array {
  let file: number | undefined;
  try {
    file = openSync(path, "r");
    const stats = fstatSync(file);
    if (stats.size > LIMITS.fileBytes) throw tooLarge(name);
    // A pipe has no size and may never end, so readFileSync could not keep to the limit.
    const bytes = Buffer.allocUnsafe((stats.size || LIMITS.fileBytes) + 1);
    let length = 0;
    for (let got = -1; got !== 0 && length < bytes.length; length += got) {
      got = readSync(file, bytes, length, bytes.length - length, null);
    }
    if (length > LIMITS.fileBytes) throw tooLarge(name);
    return bytes.subarray(0, length);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? causeOf(error);
    throw new InputError(`${name}: ${cause}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export async function readStandardInput(name: string): Promise<string> {
  const bytes = Buffer.allocUnsafe(LIMITS.fileBytes);
  let length = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    if (length + chunk.length > bytes.length) throw tooLarge(name);
    length += chunk.copy(bytes, length);
  }
  return decodeText(bytes.subarray(0, length), name);
}

const STANDARD_INPUT = 0;

/**
 * The files that a command has read, so that it can refuse to write over one of them. Null in a
 * program that uses the API, where the list would only grow.
 */
let inputs: string[] | null = null;

/** Starts a new, empty list. */
export function trackInputs(): void {
  inputs = [];
}

export function noteInput(path: string): void {
  inputs?.push(path);
}

/** Whether the file has been read, or is standard input, under any name or link. */
export function isInput(path: string): boolean {
  const options = { bigint: true, throwIfNoEntry: false } as const;
  const file = statSync(path, options);
  if (!file?.isFile()) return false;
  const read = [
    fstatSync(STANDARD_INPUT, options),
    ...(inputs ?? []).map((it) => statSync(it, options)),
  ];
  return read.some((input) => input?.dev === file.dev && input.ino === file.ino);
}
