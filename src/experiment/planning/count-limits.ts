// Refuses an experiment that has too many conditions or runs.
import { LIMITS } from "../../core/limits.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { joined } from "../config/range.js";
import { CONFIG_LIMITS } from "../limits.js";
import { hasRuleRange, type Soups, type Sweep } from "./sweeps.js";

/** A sweep, with lower bounds on its numbers of rules and of listed starts. */
export interface Counted {
  readonly sweep: Sweep;
  readonly rules: number;
  readonly patterns: number;
}

/** Refuses an experiment with no conditions or too many, without listing them. */
export function checkCount(sweeps: readonly Counted[]): void {
  const limit = sweeps.some(({ sweep }) => hasRuleRange(sweep)) ? LIMITS.rules : LIMITS.conditions;
  let conditions = 0;
  for (const { sweep, rules: rule, patterns } of sweeps) {
    const { place, keyPlace } = sweep.context;
    const grid = sweep.grid ? joined(sweep.grid).length : 1;
    const soup = sweep.soup ? countSoups(sweep.soup) : 0;
    if (patterns + soup === 0) {
      throw new InputError(
        `${place()}: there is nothing to run. Add patterns: [r-pentomino], or soup: {} for random starts.`,
      );
    }
    const chances = sweep.chances.map(
      ({ path, values }) => [path[0]!, joined(values).length] as const,
    );
    conditions += chances.reduce((product, [, n]) => product * n, rule * grid * (patterns + soup));
    if (conditions <= limit) continue;
    const factors = [...Object.entries({ rule, grid, soup, patterns }), ...chances];
    const [largestKey] = factors.sort((a, b) => b[1] - a[1])[0]!;
    const remedy =
      largestKey === "rule" && hasRuleRange(sweep)
        ? "To draw some of the rules by the seed, add sample: 1000."
        : "Sweep fewer values, or split the experiment.";
    throw new InputError(
      `${keyPlace(largestKey)}: ${grouped(conditions)} conditions are past the limit of ` +
        `${grouped(limit)}. ${remedy}`,
    );
  }
}

function countSoups({ size, symmetry, density }: Soups): number {
  return (size ? joined(size).length : 1) * symmetry.length * joined(density).length;
}

/** `runs` counts the runs of all conditions up to and including the sweep's. */
export function checkRuns(runs: number, sweep: Sweep, hasFamily: boolean): void {
  if (runs <= CONFIG_LIMITS.runs) return;
  const remedies = [
    ...(hasRuleRange(sweep) ? ["draw some of the rules with sample: 1000"] : []),
    ...(hasFamily ? ["sample a family with soup and runs"] : []),
  ];
  throw new InputError(
    `${sweep.context.place("runs")}: ${grouped(runs)} runs are past the limit of ` +
      `${grouped(CONFIG_LIMITS.runs)} runs in all. Split the experiment, or ` +
      `${remedies.join(", or ") || "lower runs"}.`,
  );
}
