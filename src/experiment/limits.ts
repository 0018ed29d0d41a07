/** The largest config that lifelab takes, on top of the limits on any input. */
export const CONFIG_LIMITS = {
  characters: 4 * 2 ** 20,
  /**
   * Keys, values, lists and maps, with every alias written out. It leaves room to list each of the
   * most conditions by hand, and keeps the YAML parser under 300 MB.
   */
  values: 110_000,
  /** Lists and maps inside each other. No valid config goes deeper than 5. */
  depth: 32,
  /** Of the whole experiment. */
  runs: 1e12,
  seedCharacters: 256,
  /** What file systems allow for the name of a folder. */
  nameBytes: 255,
} as const;
