import { rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../../core/support/input-error.js";
import { typedPath } from "../../core/support/paths.js";
import { causeOf } from "../../core/support/write-error.js";
import { makeFolders } from "../../store/index.js";
import { defineCommand, EXIT } from "../command.js";
import { print } from "../terminal.js";

const DEFAULT_FILE = "experiment.yaml";

const STARTER = `# A lifelab experiment. Where a key has a list, every combination is run.
# The results go to results/<this file's name>.

description: How long do random soups live, and what do they leave?   # the report opens with this

rule: B3/S23              # or a name, or a list: [life, highlife]
grid: torus:64x64         # wraps around; also box:64x64 (dead edges) and plane (unbounded)

soup:                     # random starts
  density: [0.2, 0.4]     # or a range: {from: 0.1, to: 0.9, step: 0.1}
  # size: 16x16           # default: all of a bounded grid, 16x16 on the plane
  # symmetry: C1          # also C2_1, D4_+1, D8_4 and the rest of apgsearch's
runs: 100                 # soups for each combination
seed: 1                   # the same seed gives the same soups

# patterns:               # fixed starts, each run once; lifelab patterns lists the built-in ones
#   - r-pentomino
#   - {name: mine, rle: "3o$o$bo!"}

max_generations: 100000   # a run that has not settled by then counts as unsettled
census: false             # true counts the objects that are left, in census.csv

# observe:                # measure every run at chosen generations, settled or not
#   at: {from: 0, to: 500, step: 50}
#   measures: [births, entropy]

# keep:                   # only these runs get a row in runs.csv; the summary still covers all
#   - {top: 10, by: lifespan}

# expect:                 # exit with status 2 unless the results agree
#   - where: {density: 0.4}
#     final_density_mean: {min: 0.025, max: 0.033}
`;

export const command = defineCommand({
  options: (parser) =>
    parser.positional("file", {
      type: "string",
      default: DEFAULT_FILE,
      describe: "Where to write it; an existing file is never replaced",
    }),

  async run(args) {
    const file = withYamlExtension(args.file);
    writeNew(file, STARTER);
    print(`Wrote ${file}. Run it with: lifelab run ${typedPath(file)}`);
    return EXIT.ok;
  },
});

function withYamlExtension(file: string): string {
  if (/\.ya?ml$/i.test(file)) return file;
  if (/\.json$/i.test(file)) {
    const instead = typedPath(file.replace(/json$/i, "yaml"));
    throw new InputError(
      `JSON has no comments, so the starter is YAML. Try: lifelab init ${instead}`,
    );
  }
  const isFolder = /(^|[/\\])\.{0,2}$/.test(file);
  return isFolder ? join(file, DEFAULT_FILE) : `${file}.yaml`;
}

function writeNew(file: string, text: string): void {
  try {
    makeFolders(dirname(file));
    writeFileSync(file, text, { flag: "wx" });
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    // An empty file would be in the way of the next try.
    if (syscall === "write") rmSync(file, { force: true });
    const exists = code === "EEXIST" && syscall === "open";
    const cause = exists
      ? "already exists, and is left as it is"
      : `cannot be written: ${causeOf(error)}`;
    throw new InputError(`${file} ${cause}. Name another file: lifelab init other.yaml`);
  }
}
