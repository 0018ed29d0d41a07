import { type Cells, populationOf, sortCells } from "../../core/cells.js";

/** Gives the cells of all the lists, in reading order. A cell in several has its state in the last. */
export function unionOf(lists: readonly Cells[]): Cells {
  const total = lists.reduce((sum, cells) => sum + populationOf(cells), 0);
  const all = {
    xy: new Int32Array(2 * total),
    states: lists.some(({ states }) => states) ? new Uint8Array(total).fill(1) : undefined,
  };
  let count = 0;
  for (const cells of lists) {
    all.xy.set(cells.xy, 2 * count);
    if (cells.states) all.states!.set(cells.states, count);
    count += populationOf(cells);
  }
  // The sort is stable, so the last of equal cells comes from the last list.
  const { xy, states } = sortCells(all);
  let kept = 0;
  for (let i = 0; i < total; i++) {
    if (xy[2 * i] === xy[2 * i + 2] && xy[2 * i + 1] === xy[2 * i + 3]) continue;
    xy[2 * kept] = xy[2 * i]!;
    xy[2 * kept + 1] = xy[2 * i + 1]!;
    if (states) states[kept] = states[i]!;
    kept++;
  }
  return { xy: xy.slice(0, 2 * kept), states: states?.slice(0, kept) };
}
