export type Find = readonly [key: string, count: number, firstRun: number];

/** Counts objects by a key, and records the first run that had each. Runs must come in order. */
export class Finds {
  private readonly found = new Map<string, { count: number; readonly firstRun: number }>();

  add(key: string, count: number, run: number): void {
    const known = this.found.get(key);
    if (known) known.count += count;
    else this.found.set(key, { count, firstRun: run });
  }

  /** `shift` is added to the numbers of their runs. */
  merge(finds: readonly Find[], shift: number): void {
    for (const [key, count, firstRun] of finds) this.add(key, count, firstRun + shift);
  }

  /** Sorted from the highest count, and then by key. */
  list(): Find[] {
    return Array.from(
      this.found,
      ([key, { count, firstRun }]): Find => [key, count, firstRun],
    ).sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1));
  }

  clear(): void {
    if (this.found.size > 0) this.found.clear();
  }
}
