/** Assembles kernels to WebAssembly, and makes their memories. */
import compile from "watr/compile";
import { ADDRESS_SPACE_LIMIT, freeAddressSpace } from "../../core/support/address-space.js";
import { InputError } from "../../core/support/input-error.js";

import type { Expression } from "./code.js";

const PAGE_BYTES = 65_536;

/**
 * V8 reserves at once all that a memory may grow to. Under `ulimit -v`, one without a maximum would
 * leave nothing for the other kernels and the heaps, so each gets a share of what is free.
 */
const SHARES = 24;
const LEAST_SHARE_BYTES = 32 * 2 ** 20;
const MOST_BYTES = 2 ** 32;

const pagesFor = (bytes: number): number => Math.ceil(bytes / PAGE_BYTES);

/** The most pages that a growing memory may have. */
function mostPages(): number {
  return pagesFor(Math.min(MOST_BYTES, Math.max(LEAST_SHARE_BYTES, freeAddressSpace() / SHARES)));
}

/** Assembles a module that exports its own `memory`, which starts with one page and can grow. */
export function assemble(...fields: Expression[]): WebAssembly.Module {
  const memory = ["memory", ["export", '"memory"'], "1", `${mostPages()}`];
  return new WebAssembly.Module(compile(["module", ...fields, memory]));
}

export function createGrowingMemory(): WebAssembly.Memory {
  return allocating(() => new WebAssembly.Memory({ initial: 1, maximum: mostPages() }));
}

/** A memory that never grows, for any number of modules to share. */
export function createMemory(bytes: number): WebAssembly.Memory {
  const pages = pagesFor(bytes);
  return allocating(() => new WebAssembly.Memory({ initial: pages, maximum: pages }));
}

/** Compiles a finished function, which can then be bound to any number of memories. */
export function compileToWasm<Signature>(
  func: Expression,
): (memory: WebAssembly.Memory) => Signature {
  const imported = ["import", '"host"', '"memory"', ["memory", "1"]];
  const module = new WebAssembly.Module(compile(["module", imported, func]));
  const bound = new WeakMap<WebAssembly.Memory, Signature>();
  return (memory) => {
    if (!bound.has(memory)) {
      const { exports } = new WebAssembly.Instance(module, { host: { memory } });
      bound.set(memory, Object.values(exports)[0] as Signature);
    }
    return bound.get(memory)!;
  };
}

export function instantiate<Signature>(memory: WebAssembly.Memory, func: Expression): Signature {
  return compileToWasm<Signature>(func)(memory);
}

/** Grows the memory to hold `bytes`. Growing detaches every view of it. */
export function reserve(memory: WebAssembly.Memory, bytes: number): void {
  const missing = bytes - memory.buffer.byteLength;
  if (missing > 0) allocating(() => memory.grow(pagesFor(missing)));
}

function allocating<T>(allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    if (ADDRESS_SPACE_LIMIT === null) throw cause;
    throw new InputError("the pattern needs more memory than ulimit -v leaves. Raise that limit.", {
      cause,
    });
  }
}
