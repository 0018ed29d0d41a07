// Makes a checkout runnable: installs the dependencies if they are missing, then builds dist/ (the
// library) and bundle/ (the command).
// npm runs this before `start` and `test`, and when it installs lifelab from git.
import { execFileSync, execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
const compiler = fileURLToPath(new URL("node_modules/typescript/bin/tsc", root));
// Standard output is left to the command that follows: `npm pack --json` is parsed from it.
const options = { cwd: root, stdio: ["ignore", 2, 2] };

if (!existsSync(compiler)) {
  // A global install from git passes its own flags down, and `npm ci` would run this script again.
  execSync("npm ci --global=false --include=dev --ignore-scripts", options);
}
execFileSync(process.execPath, [compiler], options);
await import("./bundle.js");
