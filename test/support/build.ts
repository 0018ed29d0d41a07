import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Worker threads and the command under test run built JavaScript.
export default function build() {
  execFileSync(process.execPath, ["bin/setup.js"], { stdio: "inherit" });
  // The tests leave the user's own cache of kernels alone.
  const cache = mkdtempSync(join(tmpdir(), "lifelab-cache-"));
  process.env.XDG_CACHE_HOME = cache;
  return () => rmSync(cache, { recursive: true, force: true, maxRetries: 3 });
}
