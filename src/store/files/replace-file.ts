// A file is written under another name and then renamed, so a reader sees the old one or the new
// one, and a failure leaves no half file. write-file-atomic and atomically cannot do this job, since
// they take the whole content at once, and an export may be larger than memory.
import { accessSync, constants, createWriteStream, lstatSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import retryingFs from "stubborn-fs";
import { orElse } from "../../core/support/or-else.js";
import { writeFault } from "../../core/support/write-error.js";
import { withDraft } from "./drafts.js";
import { makeFolders } from "./folders.js";

const RENAME_TIMEOUT_MS = 5000;

type Data = string | Uint8Array;

/** Called once the file is open, so a folder that cannot be written is found before any work. */
type Writer<T> = (file: Writable) => Promise<T>;

/** All of the data, its parts, or a function that writes the stream, and may end it. */
export type Content<T = void> = Data | Iterable<Data> | Writer<T>;

interface ReplaceOptions {
  /** Whether the content must be on the disk before it takes the name, in case of a power cut. */
  readonly durable?: boolean;
  /** Where the draft goes, on the same disk; by default, beside the file. */
  readonly draftFolder?: string;
  /** What an error tells the user to do once its cause is gone. */
  readonly next?: string;
  /** Called with the finished draft, just before it replaces the file. */
  readonly beforeRename?: (draft: string) => void;
}

/** Retries for a while, since on Windows a rename fails while a virus scanner has the file open. */
export function renameSync(from: string, to: string): void {
  retryingFs.retry.renameSync({ timeout: RENAME_TIMEOUT_MS })(from, to);
}

/** Writes a file whose name lifelab chose, making its folder if need be. */
export async function replaceFile<T = void>(
  path: string,
  content: Content<T>,
  options: ReplaceOptions = {},
): Promise<T> {
  try {
    if (!options.draftFolder) makeFolders(dirname(path));
    return await throughDraft(path, content, options);
  } catch (error) {
    throw writeFault(path, error, options.next);
  }
}

/** Writes a file that the user named. A link, a device or a pipe is written in place. */
export async function writeNamedFile<T = void>(path: string, content: Content<T>): Promise<T> {
  try {
    const old = lstatSync(path, { throwIfNoEntry: false });
    if (old && !(old.isFile() && isWritable(dirname(path)))) {
      return await fill(openSync(path, "w"), content, false);
    }
    return await throughDraft(path, content, {}, old?.mode);
  } catch (error) {
    throw writeFault(path, error);
  }
}

function isWritable(folder: string): boolean {
  return orElse(false, () => {
    accessSync(folder, constants.W_OK);
    return true;
  });
}

function throughDraft<T>(
  path: string,
  content: Content<T>,
  { durable = false, draftFolder = dirname(path), beforeRename }: ReplaceOptions,
  mode?: number,
): Promise<T> {
  return withDraft(draftFolder, async (draft) => {
    const result = await fill(openSync(draft, "wx", mode), content, durable);
    beforeRename?.(draft);
    renameSync(draft, path);
    return result;
  });
}

/** Settles only when the file is closed: Windows neither renames nor removes an open one. */
async function fill<T>(fd: number, content: Content<T>, flush: boolean): Promise<T> {
  const file = createWriteStream("", { fd, flush });
  const closed = new Promise<void>((resolve) => file.on("error", () => {}).on("close", resolve));
  let result: T;
  try {
    result = await (typeof content === "function"
      ? content(file)
      : (pipeline(batches(content), file) as Promise<T>));
    file.end();
  } catch (error) {
    file.destroy();
    throw error;
  } finally {
    await closed;
  }
  if (file.errored) throw file.errored;
  return result;
}

const BATCH_LENGTH = 1 << 16;

/** Joins short strings, each of which would otherwise cost a turn of the event loop. */
function* batches(content: Data | Iterable<Data>): Generator<Data> {
  const parts = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  let batch = "";
  for (const part of parts) {
    const isText = typeof part === "string";
    if (isText) batch += part;
    if (isText && batch.length < BATCH_LENGTH) continue;
    if (batch) yield batch;
    batch = "";
    if (!isText) yield part;
  }
  if (batch) yield batch;
}
