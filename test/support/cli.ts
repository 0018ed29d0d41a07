import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "bin/lifelab.js");

/** Runs the built command to its end. */
export function lifelab(args: string[], options = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    ...options,
  });
  return { status, stdout, stderr };
}

/** Runs the command within this process. Only a test of the process itself needs `lifelab`. */
export async function call(args: string[], cwd = process.cwd()) {
  const { main } = await import("../../src/cli/main.js");
  const written = { stdout: [], stderr: [] };
  const spies = ["stdout", "stderr"].flatMap((name) => [
    vi.spyOn(process[name], "write").mockImplementation((chunk, done) => {
      written[name].push(Buffer.from(chunk));
      done?.();
      return true;
    }),
    vi.spyOn(process[name], "on").mockReturnThis(),
  ]);
  const once = vi.spyOn(process, "once");
  const home = process.cwd();
  process.chdir(cwd);
  try {
    await main(args);
    const bytes = Buffer.concat(written.stdout);
    return {
      status: process.exitCode,
      bytes,
      stdout: String(bytes),
      stderr: written.stderr.join(""),
    };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    // A command leaves handlers that would end the process on a signal.
    for (const [event, listener] of once.mock.calls) process.off(event, listener);
    for (const spy of [...spies, once]) spy.mockRestore();
  }
}

/** A folder holding the given files, removed when the current test ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "lifelab-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
