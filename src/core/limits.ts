/** The largest input that lifelab takes. Anything past these is refused before work starts. */
export const LIMITS = {
  /** Bytes of one file, after unzipping. */
  fileBytes: 64 * 2 ** 20,
  /** Live cells of one pattern, unless it is a macrocell file that is only shown or observed. */
  cells: 10_000_000,
  /** Distance of a cell from the origin. With `generations`, it keeps coordinates in 32 bits. */
  coordinate: 1_000_000_000,
  /** Width or height of a bounded grid or of a soup. */
  gridSide: 16_384,
  /** Of any rule. */
  states: 256,
  /** Transitions of a rule table, with each rotation, reflection and value of a bound variable. */
  transitions: 500_000,
  /** The work of turning a rule table into a tree: a few seconds' worth. */
  tableSteps: 50_000_000,
  /** The nodes of a rule's tree, times its states. */
  treeEntries: 4_000_000,
  /** Cells of the frame of `fillings`. */
  fillingCells: 36,
  /** Rules of one range or sample: as many as there are Life-like ones. */
  rules: 2 ** 18,
  conditions: 100_000,
  /** The highest `max_generations`: a run keeps four bytes for each of its generations. */
  generations: 100_000_000,
  /** The last generation that can be shown or observed, in a two-state rule on the plane. */
  farGenerations: 1e15,
  /** The highest `max_population`. */
  population: 100_000_000,
} as const;
