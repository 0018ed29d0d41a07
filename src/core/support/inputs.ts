// Remembers which files a command has read, so that it can refuse to write over one of them.
import { fstatSync, statSync } from "node:fs";

const STANDARD_INPUT = 0;

/** Null in a program that uses the API, where the list would only grow. */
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
