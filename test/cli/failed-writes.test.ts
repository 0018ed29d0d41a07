import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, watch } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BIN, call, scratch } from "../support/cli.js";

/** Runs a shell line in which `"$@"` is lifelab. */
function shell(line, cwd) {
  return spawnSync("sh", ["-c", line, "sh", process.execPath, BIN], { cwd, encoding: "utf8" });
}

describe.runIf(process.platform === "linux")("a write that fails", () => {
  test.each(["show glider -o old.txt", "show glider -o new.png", "init"])(
    "in %s leaves the folder as it was",
    (line) => {
      const cwd = scratch({ "old.txt": "old" });
      expect(shell(`ulimit -f 0; "$@" ${line}`, cwd).status).toBe(1);
      expect(readdirSync(cwd)).toEqual(["old.txt"]);
      expect(readFileSync(join(cwd, "old.txt"), "utf8")).toBe("old");
    },
  );

  test("leaves no empty JUnit file", async () => {
    const cwd = scratch({ "a.yaml": "patterns: [block]" });
    await call(["run", "a.yaml"], cwd);
    expect(shell('ulimit -f 0; "$@" run a.yaml --junit j.xml', cwd).stderr).toContain("j.xml");
    expect(readdirSync(cwd).sort()).toEqual(["a.yaml", "results"]);
  });

  test("on standard output is told, once", () => {
    const { status, stderr } = shell('"$@" analyze glider block > /dev/full', scratch());
    expect(status).toBe(1);
    expect(stderr).toMatch(/^error: cannot write to standard output .*no space[^\n]*\n$/);
  });

  test("in a worker is told like any other", () => {
    const config =
      "patterns: glider\ngrid: torus:4x4\nnoise: 0.5\nruns: 1\nmax_generations: 400000";
    const { stderr } = shell('ulimit -f 100; "$@" run a.yaml', scratch({ "a.yaml": config }));
    expect(stderr).toMatch(/\nerror: cannot write \S+overflow[^\n;]* to resume\.\n$/);
  });

  test("into a closed pipe ends a search without an error, long before the table's end", async () => {
    const cwd = scratch({
      "a.yaml": "grid: torus:4x4\nsoup: {}\nruns: 30000",
      "count.cjs": `const write = process.stdout.write.bind(process.stdout);
        let rows = 0;
        process.stdout.write = (text, done) => {
          rows += text.split("\\n").length - 1;
          return write(text, done);
        };
        process.on("exit", (status) => require("node:fs").writeSync(2, status + " " + rows));`,
    });
    await call(["run", "a.yaml", "--out", "r", "--workers", "1"], cwd);
    const { stdout, stderr } = shell('NODE_OPTIONS="-r ./count.cjs" "$@" find r | head -1', cwd);
    expect(stdout).toMatch(/^run,condition,.*\n$/);
    expect(stderr).toMatch(/^0 [1-9]\d{0,3}$/);
  });

  test("into a closed pipe ends the analysis of a family", () => {
    const { stderr } = shell('(timeout 25 "$@" analyze fillings:6x6; echo $? >&2) | head -1', ".");
    expect(stderr).toMatch(/^0$/m);
  });

  test("for want of space says to free some", () => {
    const { stderr } = shell('ln -s /dev/full full; "$@" show glider -o full', scratch());
    expect(stderr).toContain("Free some space");
  });
});

test.skipIf(process.platform === "win32")("Ctrl-C during an export leaves no draft", async () => {
  const cwd = scratch({ "a.yaml": "grid: torus:4x4\nsoup: {}\nruns: 30000" });
  await call(["run", "a.yaml", "--out", "r", "--workers", "1"], cwd);
  const folder = join(cwd, "r/export");
  mkdirSync(folder);
  const watcher = watch(folder);
  const child = spawn(process.execPath, [BIN, "export", "r", "--to", "xlsx"], { cwd });
  await once(watcher, "change");
  watcher.close();
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(readdirSync(folder)).toEqual([]);
});
