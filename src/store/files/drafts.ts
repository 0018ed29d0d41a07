// A draft is a temporary file that is renamed once it is whole. Its process removes it on exit. A
// draft that a killed process left is removed by the next process that writes in the same folder.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { orElse } from "../../core/support/or-else.js";
import { formatOwner, parseOwner, processState, thisProcess } from "./owner.js";

const DRAFT_NAME = /^\.lifelab-draft-[0-9a-z]+\+(.*)$/;
/** A draft whose process cannot be looked up, as on another machine, is removed at this age. */
const ABANDONED_MS = 7 * 24 * 3600 * 1000;

const inUse = new Set<string>();

/** Calls `use` with an unused path in `folder`, and afterwards removes any file at that path. */
export async function withDraft<T>(folder: string, use: (draft: string) => Promise<T>): Promise<T> {
  removeDeadDrafts(folder);
  const serial = Math.random().toString(36).slice(2, 10);
  const draft = join(folder, `.lifelab-draft-${serial}+${formatOwner(thisProcess())}`);
  if (inUse.size === 0) process.on("exit", discardAll);
  inUse.add(draft);
  try {
    return await use(draft);
  } finally {
    discard(draft);
    inUse.delete(draft);
    if (inUse.size === 0) process.off("exit", discardAll);
  }
}

export function removeDeadDrafts(folder: string): void {
  for (const name of orElse([], () => readdirSync(folder))) {
    const owner = parseOwner(DRAFT_NAME.exec(name)?.[1] ?? "");
    if (!owner) continue;
    const path = join(folder, name);
    const state = processState(owner, thisProcess());
    const age = orElse(0, () => Date.now() - statSync(path).mtimeMs);
    if (state === "dead" || (state === "unknown" && age > ABANDONED_MS)) discard(path);
  }
}

/** A draft that cannot be removed, such as another user's, is ignored. */
function discard(draft: string): void {
  orElse(undefined, () => rmSync(draft, { force: true }));
}

function discardAll(): void {
  for (const draft of inUse) discard(draft);
}
