// Node reserves 10 GB of address space around each WebAssembly memory, to save bounds checks.
// `ulimit -v` forbids that, and only a flag on Node's own command line turns it off.
import { fork } from "node:child_process";
import { once } from "node:events";
import { ADDRESS_SPACE_LIMIT } from "../core/support/address-space.js";
import { INTERRUPTIONS } from "./interruption.js";

const FLAG = "--disable-wasm-trap-handler";

export function needsRelaunch(): boolean {
  return ADDRESS_SPACE_LIMIT !== null && !process.execArgv.includes(FLAG);
}

/** Runs the command in a child process that has the flag, and ends the way the child does. */
export async function relaunch(args: readonly string[]): Promise<void> {
  const child = fork(process.argv[1]!, args, {
    execArgv: [FLAG, ...process.execArgv],
    // Without this, glibc reserves 64 MB for each of a dozen threads.
    env: { MALLOC_ARENA_MAX: "2", ...process.env },
  });
  for (const name of INTERRUPTIONS) process.on(name, () => child.kill(name));
  const [status, signal] = await once(child, "exit");
  process.exitCode = status ?? 1;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
}
