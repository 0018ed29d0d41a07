// A file is written under another name and then renamed, so a reader sees the old one or the new
// one, and a failure leaves no half file.
import { accessSync, constants, createWriteStream, lstatSync, openSync } from "node:fs";
import { dirname } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { orElse } from "../../core/support/or-else.js";
import { writeFault } from "../../core/support/write-error.js";
import { withDraft } from "./drafts.js";
import { makeFolders } from "./folders.js";
import { renamePatiently } from "./rename.js";

type Piece = string | Uint8Array;

/** Called once the file is open, so a folder that cannot be written is found before any work. */
type Writer<T> = (file: Writable) => Promise<T>;

/** The whole, its pieces, or a function that writes the stream and ends it. */
export type Content<T = void> = Piece | Iterable<Piece> | Writer<T>;

export interface ReplaceOptions {
  /** Whether the content must be on the disk before it takes the name, in case of a power cut. */
  readonly durable?: boolean;
  /** Where the draft goes, on the same disk; by default, beside the file. */
  readonly draftFolder?: string;
  /** What an error tells the user to do once its cause is gone. */
  readonly next?: string;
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

/** Writes a file that the user named. A link, a device or a pipe stays what it is. */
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
  { durable = false, draftFolder = dirname(path) }: ReplaceOptions,
  mode?: number,
): Promise<T> {
  return withDraft(draftFolder, async (draft) => {
    const result = await fill(openSync(draft, "wx", mode), content, durable);
    await renamePatiently(draft, path);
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
function* batches(content: Piece | Iterable<Piece>): Generator<Piece> {
  const pieces = typeof content === "string" || content instanceof Uint8Array ? [content] : content;
  let batch = "";
  for (const piece of pieces) {
    const isText = typeof piece === "string";
    if (isText) batch += piece;
    if (isText && batch.length < BATCH_LENGTH) continue;
    if (batch) yield batch;
    batch = "";
    if (!isText) yield piece;
  }
  if (batch) yield batch;
}
