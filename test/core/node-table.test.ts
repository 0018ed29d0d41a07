import { expect, onTestFinished, test, vi } from "vitest";
import { affordableNodes, shareMemoryAmong } from "../../src/core/tree/node-table.js";

// A node takes 64 bytes at the peak, so 2^23 nodes take half of a gigabyte.
test.each([
  [1, 2 ** 23],
  [2, 2 ** 22],
  [3, 2 ** 22],
  [16, 2 ** 19],
])("%i workers in a container of 1 GB get %i nodes each", (workers, nodes) => {
  const memory = vi.spyOn(process, "constrainedMemory").mockReturnValue(2 ** 30);
  onTestFinished(() => {
    memory.mockRestore();
    shareMemoryAmong(1);
  });
  shareMemoryAmong(workers);
  expect(affordableNodes()).toBe(nodes);
});
