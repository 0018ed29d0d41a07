import fc from "fast-check";
import { expect, test } from "vitest";
import { splitIntoClusters } from "../../src/analysis/cells/clusters.js";
import { LIFE } from "../../src/core/rule.js";

function naiveSizes(points, distance) {
  const left = new Set(points);
  const sizes = [];
  for (const first of left) {
    left.delete(first);
    const cluster = [first];
    for (const [x, y] of cluster) {
      for (const other of left) {
        const isNear = Math.max(Math.abs(other[0] - x), Math.abs(other[1] - y)) <= distance;
        if (isNear && left.delete(other)) cluster.push(other);
      }
    }
    sizes.push(cluster.length);
  }
  return sizes;
}

test.each([1, 2, 5, 15, 16, 17, 50])(
  "cells within twice a reach of %i are one cluster",
  (reach) => {
    const coordinate = fc.integer({ min: -10 * reach, max: 10 * reach });
    const pointSets = fc.uniqueArray(fc.tuple(coordinate, coordinate), {
      selector: String,
      minLength: 30,
      maxLength: 60,
    });
    fc.assert(
      fc.property(pointSets, (points) => {
        const clusters = splitIntoClusters(
          { xy: Int32Array.from(points.flat()) },
          { ...LIFE, reach },
        );
        expect(clusters.map(({ xy }) => xy.length / 2).sort()).toEqual(
          naiveSizes(points, 2 * reach).sort(),
        );
      }),
      { numRuns: 50 },
    );
  },
);
