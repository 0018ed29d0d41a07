// The file name of a lock or a draft identifies the process that made it. Another process can then
// tell whether the file is in use, or was left behind by a kill or a power cut.
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { orElse } from "../../core/support/or-else.js";

export interface Owner {
  readonly pid: number;
  /** It tells apart processes that had the same id. It is empty on a system without /proc. */
  readonly startTime: string;
  /** Containers on one host have process ids of their own. */
  readonly namespace: string;
  readonly host: string;
}

export function thisProcess(): Owner {
  return {
    pid: process.pid,
    startTime: statusOf(process.pid)?.startTime ?? "",
    namespace: orElse("", () => readlinkSync("/proc/self/ns/pid").replace(/\D/g, "")),
    host: hostname().replace(/[^\w.-]/g, "_"),
  };
}

/** Spells the owner for a file's name. */
export function formatOwner({ pid, startTime, namespace, host }: Owner): string {
  return [pid, startTime, namespace, host].join("+");
}

export function parseOwner(text: string): Owner | null {
  const [, pid, startTime = "", namespace = "", host = ""] =
    /^(\d+)\+(\d*)\+(\d*)\+(.*)$/.exec(text) ?? [];
  return pid ? { pid: Number(pid), startTime, namespace, host } : null;
}

/** The state is unknown for a process of another machine, and for an id that may have been reused. */
export function processState(owner: Owner, self: Owner): "alive" | "dead" | "unknown" {
  if (owner.host !== self.host || owner.namespace !== self.namespace) return "unknown";
  const status = statusOf(owner.pid);
  if (status?.ended) return "dead";
  if (status && owner.startTime) return status.startTime === owner.startTime ? "alive" : "dead";
  try {
    process.kill(owner.pid, 0);
    return "unknown";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "unknown" : "dead";
  }
}

function statusOf(pid: number): { readonly ended: boolean; readonly startTime: string } | null {
  const text = orElse(null, () => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (text === null) return null;
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return { ended: fields[0] === "Z" || fields[0] === "X", startTime: fields[19] ?? "" };
}
