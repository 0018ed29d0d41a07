/** Whether this machine can make native kernels, and how. */
import { spawnSync } from "node:child_process";
import { InputError } from "../../core/support/input-error.js";
import type { Lanes } from "../kernels/code.js";
import { openCache } from "./cache.js";

export const COMPILER =
  "cc -march=native -O2 -fno-tree-vectorize -fno-strict-aliasing -fPIC -shared";

export interface Toolchain {
  readonly lanes: Lanes;
  /** The compiler's predefined macros, which tell its version and each feature of the processor. */
  readonly macros: string;
  readonly cache: string;
}

/** What `LIFELAB_KERNELS` asks for. */
export function forcedKernels(): "wasm" | "native" | null {
  const choice = process.env.LIFELAB_KERNELS || null;
  if (choice === null || choice === "wasm" || choice === "native") return choice;
  throw new InputError("LIFELAB_KERNELS must be wasm or native, or be unset.");
}

/** The toolchain, or the reason why there is none. */
let found: Toolchain | string | undefined;

/** It throws if there is none. The first call takes about 10 ms. */
export function findToolchain(): Toolchain {
  found ??= probe();
  if (typeof found === "string") throw new InputError(`there can be no native kernels: ${found}.`);
  return found;
}

function probe(): Toolchain | string {
  if (forcedKernels() === "wasm") return "LIFELAB_KERNELS is wasm";
  if (process.platform !== "linux" || process.arch !== "x64") return "they need Linux on x86-64";
  const [program, ...flags] = `${COMPILER} -dM -E -x c /dev/null`.split(" ");
  const { status, stdout: macros } = spawnSync(program!, flags, { encoding: "utf8" });
  if (status !== 0) return "no working C compiler, cc, is on PATH";
  const has = (feature: string): boolean => macros.includes(`#define __${feature}__ `);
  if (!has("AVX2")) return "the processor lacks AVX2";
  // The first processors with AVX-512 cannot count bits in vectors, and slow down at 512 bits.
  const lanes = has("AVX512VPOPCNTDQ") && has("AVX512DQ") ? 16 : 8;
  try {
    return { lanes, macros, cache: openCache() };
  } catch (error) {
    return `their cache cannot be used (${(error as Error).message})`;
  }
}
