import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readSbatchOptions } from "../../src/run/slurm/sbatch-options.js";
import { submitExperiment } from "../../src/run/slurm/submit.js";
import { scratch } from "../support/cli.js";
import { planOf } from "../support/results.js";

test.each([
  ["--quiet -t 5 --qui -Q --qos=low", {}, { args: ["-t", "5", "--qos=low"], wait: false }],
  ["-vQWt5", {}, { args: ["-v", "-t5"], wait: true }],
  ["--wait-all-nodes=1 --cluster-constraint=x", {}, { wait: false, cluster: null }],
  ["-t5", { SBATCH_WAIT: "1", SBATCH_CLUSTERS: "far" }, { wait: true, cluster: "far" }],
  ["-M far", { SBATCH_CLUSTERS: "near" }, { args: ["-M", "far"], cluster: "far" }],
  ["-QMfar", {}, { cluster: "far" }],
  ["--cluster far", {}, { cluster: "far" }],
])("reads %s", (line, env, expected) => {
  expect(readSbatchOptions(line.split(" "), env)).toMatchObject(expected);
});

test.each([
  ["--arr=1-9%2", "--throttle"],
  ["-va1-9", "--throttle"],
  ["--test-only", "--dry-run"],
  ["--clusters=a,b", "one name"],
])("refuses %s", (word, advice) => {
  expect(() => readSbatchOptions([word], {})).toThrow(advice);
});

describe.skipIf(process.platform === "win32")("with stand-ins for Slurm", () => {
  afterEach(() => vi.unstubAllEnvs());

  async function slurm(bodies = {}) {
    const programs = { sbatch: "echo '7;far'", squeue: "", scancel: "", scontrol: "", ...bodies };
    const script = (name, body) =>
      `#!/bin/sh\ncd "$(dirname "$0")"\n[ "$1" = --version ] && exit\necho "${name} $*" >>calls\n${body}`;
    const dir = scratch(
      Object.fromEntries(
        Object.entries(programs).map(([name, body]) => [name, script(name, body)]),
      ),
    );
    for (const name of Object.keys(programs)) chmodSync(join(dir, name), 0o755);
    vi.stubEnv("PATH", `${dir}:${process.env.PATH}`);
    const plan = await planOf({ grid: "torus:8x8", soup: {}, runs: 10 });
    return {
      submit: (options) =>
        submitExperiment(plan, { out: join(dir, "out"), jobs: 5, sbatchArgs: [], ...options }),
      calls: (name) => readFileSync(join(dir, "calls"), "utf8").match(RegExp(`^${name}.*`, "gm")),
    };
  }

  test("the array is throttled, and only the merge is waited for", async () => {
    const { submit, calls } = await slurm({
      sbatch: 'case "$*" in *--quiet*) exit;; *--wait*) echo 8; exit 2;; esac; echo 7',
    });
    const { mergeJob } = await submit({ throttle: 2, sbatchArgs: ["--quiet", "--wait"] });
    expect(mergeJob).toMatchObject({ id: "8", status: 2 });
    expect(calls("sbatch")).toEqual([
      expect.stringMatching(/append --array=1-5%2 \S+shard.sh$/),
      expect.stringMatching(/afterany:7 --wait \S+merge.sh$/),
    ]);
  });

  test("jobs are looked for and cancelled on the cluster that has them", async () => {
    const { submit, calls } = await slurm({
      squeue: 'test -e out/slurm && echo "3|N/A|PENDING|$(pwd -P)/out/slurm/merge.sh"; true',
    });
    await submit({ sbatchArgs: ["-M", "far"] });
    expect(calls("squeue --clusters=far")).toEqual(calls("squeue"));
    expect(calls("scancel")).toEqual(["scancel --clusters=far 3"]);
  });

  test.each([
    ["echo 'MaxArraySize     = 5'", "MaxArraySize is 5. Use --jobs 4 or fewer"],
    ["echo 'MaxArraySize = 99'; echo max_array_tasks=3", "max_array_tasks is 3. Use --jobs 3"],
    ["exit 1", "less than the cluster's MaxArraySize"],
  ])("too large an array is explained: %s", async (scontrol, words) => {
    const sbatch = "echo 'sbatch: error: Invalid job array specification' >&2; exit 1";
    await expect((await slurm({ sbatch, scontrol })).submit({})).rejects.toThrow(words);
  });

  test("a merge that is refused is not passed over", async () => {
    const { submit } = await slurm({ sbatch: 'case "$*" in *merge.sh) exit 1;; esac; echo 7' });
    await expect(submit({})).rejects.toThrow("the shards are queued, but their merge is not");
  });
});
