/** Memoizes `compute`. The cache is emptied when it holds `capacity` results, to bound its memory. */
export function remembering<T>(
  capacity: number,
  compute: (text: string) => T,
): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    let value = known.get(text);
    if (value === undefined) {
      if (known.size === capacity) known.clear();
      value = compute(text);
      known.set(text, value);
    }
    return value;
  };
}
