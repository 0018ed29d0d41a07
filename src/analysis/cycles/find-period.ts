/** Something that can be stepped, and that may come back to the state in which it began. */
export interface Repeating {
  step(): void;
  isBack(): boolean;
  /** Whether it is clear, after this many steps, that it will not come back. */
  givesUp?(steps: number): boolean;
}

/**
 * Gives the number of steps after which the first state returns, or null if that is over `longest`.
 * A run whose first state need not return takes the checkpoints of bounded-analyzer.ts instead.
 */
export function findPeriod(longest: number, repeating: Repeating): number | null {
  for (let steps = 1; steps <= longest; steps++) {
    repeating.step();
    if (repeating.isBack()) return steps;
    if (repeating.givesUp?.(steps)) break;
  }
  return null;
}
