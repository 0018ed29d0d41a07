// A lock or a draft carries the name of the process that made it, so that the next process can tell
// one that is in use from one that a kill or a power cut left behind.
import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { orElse } from "../../core/support/or-else.js";

export interface Owner {
  readonly pid: number;
  /** With the process id, which is reused, this names one process. Empty without /proc. */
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

/** The owner as the end of a file's name. */
export function signatureOf({ pid, startTime, namespace, host }: Owner): string {
  return [pid, startTime, namespace, host].join("+");
}

export function parseSignature(text: string): Owner | null {
  const [, pid, startTime = "", namespace = "", host = ""] =
    /^(\d+)\+(\d*)\+(\d*)\+(.*)$/.exec(text) ?? [];
  return pid ? { pid: Number(pid), startTime, namespace, host } : null;
}

/** It is unknown for a process of another machine, and for an id that may have been reused. */
export function fateOf(owner: Owner, self: Owner): "running" | "ended" | "unknown" {
  if (owner.host !== self.host || owner.namespace !== self.namespace) return "unknown";
  const status = statusOf(owner.pid);
  if (status?.ended) return "ended";
  if (status && owner.startTime) return status.startTime === owner.startTime ? "running" : "ended";
  try {
    process.kill(owner.pid, 0);
    return "unknown";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "unknown" : "ended";
  }
}

function statusOf(pid: number): { readonly ended: boolean; readonly startTime: string } | null {
  const text = orElse(null, () => readFileSync(`/proc/${pid}/stat`, "utf8"));
  if (text === null) return null;
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  return { ended: fields[0] === "Z" || fields[0] === "X", startTime: fields[19] ?? "" };
}
