// Against stand-ins for Slurm's commands; .ci/slurm uses the real ones.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { lifelab, scratch } from "../support/cli.js";
import { runConfig, tablesOf } from "../support/results.js";

const CONFIG = { grid: "torus:8x8", soup: {}, runs: 10 };
const OUT = "it's $(touch expanded) `touch expanded`";
const FILES = {
  "a.json": JSON.stringify(CONFIG),
  "bin/sbatch":
    '#!/bin/sh\n[ "$1" = --version ] && exit\necho "sbatch $*" >>calls\ngrep -c ^sbatch calls',
  "bin/squeue": "#!/bin/sh\ncat queue",
  "bin/scancel": '#!/bin/sh\necho "scancel $*" >>calls',
  queue: "",
};

describe.skipIf(process.platform === "win32")("submit", () => {
  test("submits what is neither finished nor queued, in scripts that need no config", async () => {
    const cwd = realpathSync(scratch(FILES));
    for (const name of ["sbatch", "squeue", "scancel"]) chmodSync(join(cwd, "bin", name), 0o755);
    const env = { ...process.env, PATH: `${join(cwd, "bin")}:${process.env.PATH}` };
    const submit = (jobs) =>
      lifelab(["submit", "a.json", "--jobs", jobs, "--out", OUT, "--", "-t", "010"], { cwd, env });
    const script = (name) => join(cwd, OUT, "slurm", name);
    const runJob = (name, task) =>
      execFileSync(script(name), {
        cwd,
        env: { ...env, SLURM_ARRAY_TASK_ID: task },
        stdio: "pipe",
      });

    expect(submit("3").status).toBe(0);
    runJob("shard.sh", "1");
    writeFileSync(
      join(cwd, "queue"),
      `1|3|RUNNING|${script("shard.sh")}\n2|N/A|PENDING|${script("merge.sh")}\n`,
    );
    expect(submit("4").stderr).toContain("was submitted with --jobs 3");
    expect(submit("3").stdout).toContain("Submitted shard 2 as job array 3");
    expect(readFileSync(join(cwd, "calls"), "utf8").trim().split("\n")).toEqual([
      expect.stringMatching(/ -t 010 --array=1-3 .*shard.sh$/),
      expect.stringMatching(/ -t 010 --dependency=afterany:1 .*merge.sh$/),
      "scancel 2",
      expect.stringMatching(/ --array=2 .*shard.sh$/),
      expect.stringMatching(/ --dependency=afterany:1:3 .*merge.sh$/),
    ]);

    rmSync(join(cwd, "a.json"));
    for (const task of ["2", "3"]) runJob("shard.sh", task);
    runJob("merge.sh", "");
    expect(tablesOf(join(cwd, OUT))).toEqual(tablesOf(await runConfig(CONFIG)));
    expect(existsSync(join(cwd, "expanded"))).toBe(false);
  });

  test("after --force, advises the command without it, and jobs find a distant script", () => {
    const config = { ...CONFIG, observe: { at: 1, measures: ["./m.mjs"] } };
    const project = scratch({
      "a.json": JSON.stringify(config),
      "m.mjs": "export default () => 1",
    });
    const cwd = realpathSync(scratch(FILES));
    for (const name of ["sbatch", "squeue", "scancel"]) chmodSync(join(cwd, "bin", name), 0o755);
    const env = { ...process.env, PATH: `${join(cwd, "bin")}:${process.env.PATH}` };
    const args = ["submit", join(project, "a.json"), "--jobs", "1", "--out", "out", "--force"];
    expect(lifelab(args, { cwd, env }).stdout).toContain("run the same command without --force");
    const job = { cwd, env: { ...env, SLURM_ARRAY_TASK_ID: "1" }, encoding: "utf8", stdio: "pipe" };
    expect(execFileSync(join(cwd, "out/slurm/shard.sh"), job)).toContain("Shard 1/1 is complete");
  });

  test("without sbatch, it points to --shard, and --dry-run still prints the scripts", () => {
    const cwd = scratch({ "a.json": FILES["a.json"] });
    const args = ["submit", "a.json", "--jobs", "2", "--out", "out"];
    const options = { cwd, env: { PATH: cwd } };
    expect(lifelab(args, options)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/sbatch was not found.*--shard/),
    });
    expect(lifelab([...args, "--dry-run"], options).stdout).toMatch(
      /--array=1-2.*--shard.* merge /s,
    );
    expect(existsSync(join(cwd, "out"))).toBe(false);
  });
});
