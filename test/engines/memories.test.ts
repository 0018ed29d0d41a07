import { expect, test } from "vitest";
import { assemble } from "../../src/engines/kernels/wasm.js";

test("a thread's first kernels start with room to spare, and those of a long sweep do not", () => {
  const sizes = Array.from(
    { length: 100 },
    () => new WebAssembly.Instance(assemble()).exports.memory.buffer.byteLength,
  );
  expect([sizes[0], sizes.at(-1)]).toEqual([2 ** 21, 2 ** 16]);
});
