import { type Cells, forEachStretch, populationOf } from "../../core/cells.js";
import { PLANE } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import type { Setting } from "../../core/setting.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { CellIndex } from "./cell-index.js";
import { type Cluster, Envelope, interactionDistance } from "./envelope.js";
import type { Placed } from "./shape.js";

const envelope = new Envelope();

function takeClusters(rule: Rule): Cluster[] {
  const clusters: Cluster[] = [];
  envelope.takeClusters(PLANE, interactionDistance(rule), (cluster) => clusters.push(cluster));
  return clusters;
}

/** Steps a periodic plane through one period, and gives its clusters. */
export function traceClusters(plane: PlaneEngine, period: number, rule: Rule): Cluster[] {
  plane.forEachStretch(envelope.addFirst);
  plane.advance(1);
  plane.trace(period - 1, envelope.addLater);
  return takeClusters(rule);
}

/** Splits cells on the plane into groups that are too far apart to interact in the next step. */
export function splitIntoClusters(cells: Cells, rule: Rule): Cells[] {
  forEachStretch(cells, envelope.addFirst);
  return takeClusters(rule).map((cluster) => cluster.cells);
}

/**
 * Does the same for a shape on any grid, a group at a time. `visit` must not look for clusters
 * itself.
 */
export function forEachCluster(
  { shape, left, top }: Placed,
  { rule, grid }: Setting,
  visit: (group: Placed) => void,
): void {
  shape.forEachStretch(envelope.addFirst, left, top);
  envelope.takeClusters(grid, interactionDistance(rule), visit);
}

/**
 * Does the same as `splitIntoClusters`, with the distance multiplied by about 2 to the power of
 * `scale`.
 */
export function splitCoarsely(cells: Cells, scale: number, rule: Rule): Cells[] {
  const groups = splitIntoClusters({ xy: cells.xy.map((value) => value >> scale) }, rule);
  const squares = CellIndex.of(joinCells(groups));
  const members = groups.map((): number[] => []);
  const membersBySquare = groups.flatMap((group, i) =>
    Array<number[]>(populationOf(group)).fill(members[i]!),
  );
  for (let i = 0; i < cells.xy.length; i += 2)
    membersBySquare[squares.find(cells.xy[i]! >> scale, cells.xy[i + 1]! >> scale)]!.push(i / 2);
  return members.map((numbers) => pick(cells, numbers));
}

function pick({ xy, states }: Cells, numbers: readonly number[]): Cells {
  return {
    xy: new Int32Array(2 * numbers.length).map((_, i) => xy[2 * numbers[i >> 1]! + (i & 1)]!),
    states: states && Uint8Array.from(numbers, (number) => states[number]!),
  };
}

export function joinCells(parts: readonly Cells[]): Cells {
  const xy = new Int32Array(parts.reduce((length, part) => length + part.xy.length, 0));
  const states = parts.some((part) => part.states)
    ? new Uint8Array(xy.length / 2).fill(1)
    : undefined;
  let length = 0;
  for (const part of parts) {
    xy.set(part.xy, length);
    if (part.states) states?.set(part.states, length / 2);
    length += part.xy.length;
  }
  return { xy, states };
}
