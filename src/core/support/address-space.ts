// Clusters often limit a process's address space (`ulimit -v`). V8 reserves many times the
// memory that it uses, so under such a limit threads and kernels must reserve less. Node's
// `process.constrainedMemory()` does not report this limit on every version that we support.
import { readFileSync } from "node:fs";
import { orElse } from "./or-else.js";

function numberIn(file: string, line: RegExp): number | null {
  const digits = line.exec(orElse("", () => readFileSync(file, "latin1")))?.[1];
  return digits ? Number(digits) : null;
}

/** In bytes; null if there is none, as anywhere but on Linux. */
export const ADDRESS_SPACE_LIMIT: number | null = numberIn(
  "/proc/self/limits",
  /^Max address space +(\d+)/m,
);

/** The bytes that all threads together may still reserve. */
export function freeAddressSpace(): number {
  if (ADDRESS_SPACE_LIMIT === null) return Number.POSITIVE_INFINITY;
  return ADDRESS_SPACE_LIMIT - 1024 * (numberIn("/proc/self/status", /^VmSize:\s*(\d+)/m) ?? 0);
}

/** Part of a worker's `resourceLimits`. By default, each reserves 512 MB for its compiled code. */
export const THREAD_LIMITS: { readonly codeRangeSizeMb?: number } =
  ADDRESS_SPACE_LIMIT === null ? {} : { codeRangeSizeMb: 32 };
