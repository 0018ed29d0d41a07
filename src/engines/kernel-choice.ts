/** Which kernels this machine uses for long runs: native ones, or WebAssembly. */
import { LIFE } from "../core/rule.js";
import { findToolchain, forcedKernels } from "./native/toolchain.js";
import { planeKernel, TWO_STATES } from "./plane/kernel.js";

/** Throws if `LIFELAB_KERNELS` is misspelled, or asks for kernels that cannot be compiled. */
export function checkKernelChoice(): void {
  if (forcedKernels() === "native") planeKernel(LIFE, TWO_STATES);
}

/** A sentence about the kernels in use. It compiles Life's, to see that the compiler works. */
export function describeKernels(): string {
  const kernel = planeKernel(LIFE, TWO_STATES);
  try {
    kernel.waitForNative();
    return `Kernels: native, with vectors of ${32 * findToolchain().lanes} bits.`;
  } catch (error) {
    return `Kernels: WebAssembly, as ${(error as Error).message}`;
  }
}
