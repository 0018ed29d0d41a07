// How many threads the machine has room for, which in a container or a cluster's job is fewer than
// its cores.
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { freeAddressSpace } from "../../core/support/address-space.js";
import { orElse } from "../../core/support/or-else.js";

const CGROUPS = "/sys/fs/cgroup";
/** Address space for a thread's code, stack, heap and kernels, and some to spare. */
const THREAD_BYTES = 400 * 2 ** 20;

/**
 * One for each core, or for each core's worth of a CPU quota. `availableParallelism` ignores a
 * quota on Node 20, so the control group's files are read here.
 */
export function defaultWorkers(): number {
  return Math.min(availableParallelism(), Math.ceil(cpuQuota()));
}

/** As many as `ulimit -v` leaves room for: with one too many, V8 aborts the process. */
export function workersThatFit(wanted: number): number {
  return Math.max(1, Math.min(wanted, Math.floor(freeAddressSpace() / THREAD_BYTES)));
}

/** The lowest quota, in cores, of this process's control group and its parents. */
function cpuQuota(): number {
  const groups = [...textOf("/proc/self/cgroup").matchAll(/^\d+:([^:]*):(\/.*)$/gm)];
  const quotas = groups.flatMap(([, controllers = "", group = ""]) => {
    if (controllers === "") return foldersOf(CGROUPS, group).map(quotaOfVersion2);
    if (!controllers.split(",").includes("cpu")) return [];
    return [`${CGROUPS}/cpu`, `${CGROUPS}/${controllers}`]
      .flatMap((mount) => foldersOf(mount, group))
      .map(quotaOfVersion1);
  });
  // No quota is written "max" or -1.
  return Math.min(...quotas.filter((cores) => cores > 0));
}

/** The folders from the mount down to the group. In a container the mount may be the group itself. */
function foldersOf(mount: string, group: string): string[] {
  const names = group.split("/");
  return names.map((_, depth) => mount + names.slice(0, depth + 1).join("/"));
}

function quotaOfVersion1(folder: string): number {
  const [quota, period] = ["quota", "period"].map((name) => textOf(`${folder}/cpu.cfs_${name}_us`));
  return Number(quota) / Number(period);
}

function quotaOfVersion2(folder: string): number {
  const [quota, period] = textOf(`${folder}/cpu.max`).split(" ");
  return Number(quota) / Number(period);
}

function textOf(path: string): string {
  return orElse("", () => readFileSync(path, "utf8"));
}
