// Small operations on lists, which all parts of the report use.

/** In the order in which the keys first occur. */
export function groupedBy<T>(items: readonly T[], keyOf: (item: T) => unknown): T[][] {
  const lists = new Map<unknown, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!lists.get(key)?.push(item)) lists.set(key, [item]);
  }
  return [...lists.values()];
}

export function distinct<T, Key>(items: readonly T[], keyOf: (item: T) => Key): Key[] {
  return [...new Set(items.map(keyOf))];
}

export function sumOf<T>(items: readonly T[], valueIn: (item: T) => number): number {
  return items.reduce((sum, item) => sum + valueIn(item), 0);
}

/** At most `count` items, evenly spaced from the first to the last. One item is the middle one. */
export function spread<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  if (count === 1) return [items[Math.floor(items.length / 2)]!];
  const step = (items.length - 1) / (count - 1);
  return Array.from({ length: count }, (_, i) => items[Math.round(i * step)]!);
}

export type Extent = readonly [least: number, most: number];

/** `Math.max(...values)` would overflow the stack on a large experiment. No values give [0, 1]. */
export function extentOf(values: Iterable<number | null | undefined>): Extent {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) {
    if (value === null || value === undefined) continue;
    [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return least > most ? [0, 1] : [least, most];
}

/** How often each value occurs. */
export type Counts = Map<number, number>;

export function addCount(counts: Counts, value: number, times = 1): void {
  counts.set(value, (counts.get(value) ?? 0) + times);
}

/** Whether rising values go up by a factor rather than a step. A zero before them is ignored. */
export function isGeometric(numbers: readonly number[]): boolean {
  const positive = numbers.filter((value) => value > 0);
  const span = positive.at(-1)! / positive[0]!;
  if (positive.length < 3) return numbers.length > 2 && span >= 10;
  const gaps = (transform: (value: number) => number): Extent => {
    const places = positive.map((value) => transform(value));
    const whole = places.at(-1)! - places[0]!;
    return extentOf(places.slice(1).map((place, i) => (place - places[i]!) / whole));
  };
  const [[narrowest, widest], [, widestStep]] = [gaps(Math.log), gaps((value) => value)];
  return widest < widestStep && span >= (widest <= 1.5 * narrowest ? 4 : 16);
}
