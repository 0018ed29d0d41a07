// A draft is a file on its way to another name. Its process removes it on any exit; one that a kill
// left is removed by the next process to write in that folder.
import { readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { orElse } from "../../core/support/or-else.js";
import { fateOf, parseSignature, signatureOf, thisProcess } from "./owner.js";

const DRAFT_NAME = /^\.lifelab-draft-[0-9a-z]+\+(.*)$/;
/** When its owner cannot be asked after, as on another machine, only age tells a dead draft. */
const ABANDONED_MS = 7 * 24 * 3600 * 1000;

const inUse = new Set<string>();

/** Lends `use` a fresh path in `folder`, and removes whatever is there afterwards. */
export async function withDraft<T>(folder: string, use: (draft: string) => Promise<T>): Promise<T> {
  removeDeadDrafts(folder);
  const serial = Math.random().toString(36).slice(2, 10);
  const draft = join(folder, `.lifelab-draft-${serial}+${signatureOf(thisProcess())}`);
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
    const owner = parseSignature(DRAFT_NAME.exec(name)?.[1] ?? "");
    if (!owner) continue;
    const path = join(folder, name);
    const fate = fateOf(owner, thisProcess());
    const age = orElse(0, () => Date.now() - statSync(path).mtimeMs);
    if (fate === "ended" || (fate === "unknown" && age > ABANDONED_MS)) discard(path);
  }
}

/** One that will not go, such as another user's, is no reason to fail. */
function discard(draft: string): void {
  orElse(undefined, () => rmSync(draft, { force: true }));
}

function discardAll(): void {
  for (const draft of inUse) discard(draft);
}
