import type { Measure } from "./measure.js";

/**
 * The Shannon entropy of the 16 kinds of 2x2 block. It is null on a grid too narrow to hold one.
 */
export const entropy: Measure = {
  name: "entropy",
  label: "entropy",
  unit: "bits",
  on: "bounded",
  whole: false,
  take({ blockCounts }) {
    const blocks = blockCounts.reduce((sum, count) => sum + count);
    let bits = 0;
    for (const count of blockCounts) {
      if (count > 0) bits -= (count / blocks) * Math.log2(count / blocks);
    }
    return blocks === 0 ? null : bits;
  },
};
