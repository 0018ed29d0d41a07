// Groups of live cells that touch by edge or corner.
import { Envelope } from "../../cells/envelope.js";
import type { ObservedState } from "../observed-state.js";
import type { Measure } from "./measure.js";

export const clusters: Measure = {
  name: "clusters",
  label: "number of clusters",
  on: "any",
  whole: true,
  take: (state) => state.once(findClusters).count,
};

export const largestCluster: Measure = {
  name: "largest_cluster",
  label: "largest cluster",
  unit: "cells",
  on: "any",
  whole: true,
  take: (state) => state.once(findClusters).largest,
};

const envelope = new Envelope();

function findClusters({ engine, setting }: ObservedState): { count: number; largest: number } {
  let [count, largest] = [0, 0];
  engine.forEachStretch(envelope.addLater);
  envelope.takeSizes(setting.grid, 1, (cells) => {
    count++;
    largest = Math.max(largest, cells);
  });
  return { count, largest };
}
