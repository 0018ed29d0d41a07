// The user's arguments for sbatch. Most are passed as they are to both jobs, the array and the
// merge, but a few concern the submission as a whole. sbatch takes any unambiguous prefix of a long
// option, and several short ones in one word.
import { InputError } from "../../core/support/input-error.js";

export interface SbatchOptions {
  /** For both jobs. */
  readonly args: readonly string[];
  /** Applies only to the merge: waiting for the array would hold up the merge's submission. */
  readonly wait: boolean;
  /** Where the jobs go, and so where they must be looked for. Null for this machine's cluster. */
  readonly cluster: string | null;
}

/** The options --array, --wrap and --test-only, by their shortest prefixes. */
const REFUSED: readonly (readonly [option: RegExp, reason: string])[] = [
  [/^(-a|--ar)/, "lifelab sets the array. Use --jobs and --throttle before the --."],
  [/^--wr/, "lifelab writes the scripts."],
  [/^--te/, "the merge needs a real array to wait for. Use --dry-run before the --."],
];

export function readSbatchOptions(given: readonly string[], env = process.env): SbatchOptions {
  const words = given.flatMap(unbundled);
  let cluster = env.SBATCH_CLUSTERS || env.SLURM_CLUSTERS || null;
  for (const [index, word] of words.entries()) {
    const reason = REFUSED.find(([option]) => option.test(word))?.[1];
    if (reason) throw new InputError(`${word} cannot be passed to sbatch: ${reason}`);
    const named = /^(?:-M|--clusters?(?:=|$))(.*)/.exec(word);
    if (named) cluster = named[1] || (words[index + 1] ?? null);
  }
  if (cluster === "all" || cluster?.includes(",")) {
    throw new InputError(
      `a merge can wait only for an array on its own cluster. Give --clusters one name, not "${cluster}".`,
    );
  }
  const isWait = (word: string): boolean => word === "-W" || word === "--wait";
  // With --quiet, sbatch does not print the job's id, which we need.
  const isQuiet = (word: string): boolean => /^(-Q|--qu(i|ie|iet)?)$/.test(word);
  return {
    args: words.filter((word) => !isWait(word) && !isQuiet(word)),
    wait: words.some(isWait) || env.SBATCH_WAIT !== undefined,
    cluster,
  };
}

/** "-QWt10" as -Q, -W and -t10. These letters are the short options that take no value. */
function unbundled(word: string): string[] {
  const [, first, rest] = /^(-[HOQsvW])([A-Za-z].*)$/.exec(word) ?? [];
  return first ? [first, ...unbundled(`-${rest}`)] : [word];
}
