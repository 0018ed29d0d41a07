import { getSystemErrorMap } from "node:util";
import { InputError } from "./input-error.js";

const REMEDIES: Readonly<Record<string, string>> = {
  ENOSPC: "Free some space",
  EDQUOT: "Free some space",
  EFBIG: "Raise the limit on file size",
  EIO: "Check the disk",
};

const GENERAL_REMEDY = "Check that you can write to its folder and that no program has it open";

function systemWords(error: unknown): string | undefined {
  return getSystemErrorMap().get((error as NodeJS.ErrnoException | null)?.errno ?? 0)?.[1];
}

/** The system's words for a failed call, such as "no space left on device". */
export function causeOf(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException;
  const words = systemWords(error);
  return words ? `${words} (${code})` : message;
}

export class WriteError extends InputError {
  /** `next` is what to do once the cause is gone. */
  constructor(path: string, cause: unknown, next = "try again") {
    const remedy = REMEDIES[(cause as NodeJS.ErrnoException).code ?? ""];
    const advice = `${remedy ?? GENERAL_REMEDY}, then ${next}.`;
    super(`cannot write ${path}: ${causeOf(cause)}. ${advice}`, { cause });
  }
}

/** Turns a failed system call into a `WriteError`. Other errors are returned unchanged. */
export function writeFault(path: string, error: unknown, next?: string): unknown {
  const failedCall = systemWords(error) || (error as NodeJS.ErrnoException | null)?.syscall;
  return failedCall ? new WriteError(path, error, next) : error;
}

export function writing<T>(path: string, action: () => T, next?: string): T {
  try {
    return action();
  } catch (error) {
    throw new WriteError(path, error, next);
  }
}
