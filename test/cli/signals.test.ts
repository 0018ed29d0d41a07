import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/cli.js";
import { checkpointed, launch } from "../support/results.js";

const ENDLESS = "{grid: torus:16x16, soup: {}, runs: 1000000000}";

describe.skipIf(process.platform === "win32")("an interruption", () => {
  test("by SIGUSR1 saves the work, and opens no debugger", async () => {
    const cwd = scratch({ "a.yaml": ENDLESS });
    const run = launch(["run", "a.yaml", "--out=out", "--workers=1"], { cwd });
    await run.until(() => checkpointed(join(cwd, "out")) > 0);
    const { stderr } = await run.stop("SIGUSR1");
    expect(stderr).toContain("Finished runs are saved");
    expect(stderr).not.toContain("Debugger");
  });

  test("does not wait for a worker that cannot be stopped", async () => {
    const cwd = scratch({
      "a.yaml": ENDLESS,
      // A native call of some hours.
      "stuck.cjs": `if (!require("node:worker_threads").isMainThread) {
        require("node:fs").writeFileSync("stuck", "");
        require("node:crypto").pbkdf2Sync("", "", 2e9, 640, "sha512");
      }`,
    });
    const env = { ...process.env, NODE_OPTIONS: "--require ./stuck.cjs" };
    const run = launch(["run", "a.yaml", "--out=out", "--workers=1"], { cwd, env });
    await run.until(() => existsSync(join(cwd, "stuck")));
    const { signal, stderr } = await run.stop("SIGINT");
    expect([signal, stderr.match(/Interrupted/g)]).toEqual(["SIGINT", ["Interrupted"]]);
  });
});
