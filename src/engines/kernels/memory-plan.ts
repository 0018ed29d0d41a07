import { createMemory } from "./wasm.js";

const ALIGNMENT = 64;

/**
 * Hands out the parts of a kernel's memory before it exists, so that code has them as constants.
 */
export class MemoryPlan {
  private readonly tables = new Map<number, Int32Array>();

  /** The first `bytes` are already in use. */
  constructor(public bytes = 0) {}

  /** The address of so many bytes of zeros. */
  take(bytes: number): number {
    const address = Math.ceil(this.bytes / ALIGNMENT) * ALIGNMENT;
    this.bytes = address + bytes;
    return address;
  }

  /** The address at which these words will be. */
  table(words: Int32Array): number {
    const address = this.take(words.byteLength);
    this.tables.set(address, words);
    return address;
  }

  createMemory(): WebAssembly.Memory {
    const memory = createMemory(this.bytes);
    this.writeTables(memory);
    this.tables.clear();
    return memory;
  }

  writeTables(memory: WebAssembly.Memory): void {
    for (const [address, words] of this.tables) new Int32Array(memory.buffer, address).set(words);
  }
}
