/** The largest config that lifelab takes, on top of the limits on any input. */
export const CONFIG_LIMITS = {
  characters: 4 * 2 ** 20,
  /**
   * Keys, values, lists and maps, with every alias written out. This is enough to list the
   * largest allowed number of conditions one by one, and keeps the YAML parser under 300 MB.
   */
  values: 110_000,
  /** Lists and maps inside each other. No valid config goes deeper than 8. */
  depth: 32,
  /** The runs of the whole experiment. */
  runs: 1e12,
  /** Observed generations times measures: a condition's totals have a slot for each. */
  observedValues: 4_000_000,
  flips: 1e9,
  /** Of one arrangement, and the generations that each may be advanced. */
  parts: 1000,
  advance: 100_000,
  /** The `top` of an item of `keep`. Those rows stay in memory until their condition ends. */
  top: 100_000,
  seedCharacters: 256,
  /** What file systems allow for the name of a folder. */
  nameBytes: 255,
} as const;

/** The most rows that a spreadsheet opens, including the header. */
export const SPREADSHEET_ROWS = 1_048_576;
