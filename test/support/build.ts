import { execFileSync } from "node:child_process";

// Worker threads and the command under test run built JavaScript.
export default function build() {
  execFileSync(process.execPath, ["bin/setup.js"], { stdio: "inherit" });
}
