// A list of whole numbers, stored as arithmetic sequences. A plan may observe millions of generations
// or put a part in a billion places, and is sent to every worker.

/** `count` numbers from `from`, `step` apart. */
export type Stride = readonly [from: number, step: number, count: number];

/** Sorts the generations, and drops those that are repeated. */
export function stridesOf(generations: readonly number[]): Stride[] {
  const sorted = Float64Array.from(generations).sort();
  function* distinct(): Generator<Stride> {
    for (const [i, each] of sorted.entries()) if (each !== sorted[i - 1]) yield [each, 1, 1];
  }
  return joinStrides(distinct());
}

/** Keeps the order. The same numbers give the same strides, however they were divided. */
export function joinStrides(strides: Iterable<Stride>): Stride[] {
  const joined: [from: number, step: number, count: number][] = [];
  for (const [from, step, count] of strides) {
    for (let i = 0; i < count; i++) {
      const [value, last] = [from + i * step, joined.at(-1)];
      if (last?.[2] === 1) last[1] = value - last[0];
      if (!last || value !== last[0] + last[1] * last[2]) joined.push([value, 1, 1]);
      else if (last[1] !== step) last[2]++;
      else {
        last[2] += count - i;
        break;
      }
    }
  }
  return joined;
}

export function valueAt(strides: readonly Stride[], index: number): number {
  let rest = index;
  for (const [from, step, count] of strides) {
    if (rest < count) return from + rest * step;
    rest -= count;
  }
  throw new RangeError(`got index ${index}, expected less than ${countOf(strides)}`);
}

export function extremesOf(strides: readonly Stride[]): [least: number, most: number] {
  const ends = strides.flatMap(([from, step, count]) => [from, from + step * (count - 1)]);
  return [ends.reduce((a, b) => Math.min(a, b)), ends.reduce((a, b) => Math.max(a, b))];
}

export function countOf(strides: readonly Stride[]): number {
  return strides.reduce((sum, [, , count]) => sum + count, 0);
}

export function lastOf(strides: readonly Stride[]): number {
  const [from, step, count] = strides.at(-1)!;
  return from + step * (count - 1);
}

export function* valuesIn(strides: readonly Stride[]): Generator<number> {
  for (const [from, step, count] of strides) {
    for (let i = 0; i < count; i++) yield from + i * step;
  }
}
