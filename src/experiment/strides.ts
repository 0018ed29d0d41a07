// A rising list of generations, stored as arithmetic sequences. A plan may observe millions of
// generations, and is sent to every worker.

/** `count` generations from `from`, `step` apart. */
export type Stride = readonly [from: number, step: number, count: number];

/** The same generations give the same strides, in whatever order and however often they come. */
export function stridesOf(generations: readonly number[]): Stride[] {
  const strides: [number, number, number][] = [];
  let previous = -1;
  for (const generation of Float64Array.from(generations).sort()) {
    if (generation === previous) continue;
    const last = strides.at(-1);
    if (last && (last[2] === 1 || last[1] === generation - previous)) {
      last[1] = generation - previous;
      last[2]++;
    } else {
      strides.push([generation, 1, 1]);
    }
    previous = generation;
  }
  return strides;
}

export function countOf(strides: readonly Stride[]): number {
  return strides.reduce((sum, [, , count]) => sum + count, 0);
}

export function lastOf(strides: readonly Stride[]): number {
  const [from, step, count] = strides.at(-1)!;
  return from + step * (count - 1);
}

export function* generationsIn(strides: readonly Stride[]): Generator<number> {
  for (const [from, step, count] of strides) {
    for (let i = 0; i < count; i++) yield from + i * step;
  }
}
