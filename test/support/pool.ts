import { onTestFinished } from "vitest";

/** Counts the threads that start during the test, and those of them that are still running. */
export function watchThreads() {
  const seen = { started: 0, running: 0 };
  const onWorker = (worker) => {
    seen.started++;
    seen.running++;
    worker.once("exit", () => seen.running--);
  };
  process.on("worker", onWorker);
  onTestFinished(() => void process.off("worker", onWorker));
  return seen;
}

export async function listOf(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list;
}
