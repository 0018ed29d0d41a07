// To spare WebAssembly its bounds checks, Node reserves 10 GB around each kernel's memory, which
// `ulimit -v` forbids. Only a flag at Node's start turns that off, so the command starts again.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { THREAD_LIMITS } from "../core/support/address-space.js";
import { INTERRUPTIONS } from "./interruption.js";

const FLAG = "--disable-wasm-trap-handler";

/** Node has this from 22.15. */
interface Replaceable {
  execve?(file: string, args: readonly string[], env: NodeJS.ProcessEnv): never;
}

/** Runs `command` if this process has the flag, and else the same command line in one that has. */
export async function withinAddressLimit(command: () => Promise<void>): Promise<void> {
  if (process.execArgv.includes(FLAG)) {
    endWithParent();
    return command();
  }
  const args = [FLAG, ...process.execArgv, ...process.argv.slice(1)];
  // glibc would reserve 64 MB for each of a dozen threads.
  const env = { MALLOC_ARENA_MAX: "2", ...process.env };
  (process as Replaceable).execve?.(process.execPath, [process.execPath, ...args], env);
  await standInFor(args, env);
}

/** Passes signals to a child, and ends as it does. */
async function standInFor(args: readonly string[], env: NodeJS.ProcessEnv): Promise<void> {
  for (const name of INTERRUPTIONS) process.on(name, () => child.kill(name));
  const child = spawn(process.execPath, args, {
    stdio: "inherit",
    env: { ...env, LIFELAB_PARENT: String(process.pid) },
  });
  const [status, signal] = await once(child, "exit");
  process.exitCode = status ?? 1;
  if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
}

/** SIGKILL cannot be passed on. The watch has its own thread, since this one may be computing. */
function endWithParent(): void {
  const parent = Number(process.env.LIFELAB_PARENT);
  if (!parent) return;
  // sbatch would hand it to every job.
  delete process.env.LIFELAB_PARENT;
  const watch = `setInterval(() => process.ppid === ${parent} || process.kill(process.pid, 9), 50)`;
  new Worker(watch, { eval: true, execArgv: [], resourceLimits: THREAD_LIMITS }).unref();
}
