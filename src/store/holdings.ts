import { readCheckpoint } from "./checkpoint.js";
import { verifyFiles } from "./files.js";
import { rebuiltPieces } from "./format-1/pieces.js";
import { checkHeaders } from "./headers.js";
import { isFirstFormat, type Manifest } from "./manifest.js";
import { type Holdings, type Piece, recordedPieces } from "./pieces.js";
import { entriesOf } from "./tables/file-names.js";

export interface VerifiedHoldings extends Holdings {
  /** The time spent on them. */
  readonly seconds: number;
}

/** Reads the folder through. Null if it was stopped before its first checkpoint. */
export async function verifiedHoldings(
  dir: string,
  manifest: Manifest,
  signal?: AbortSignal,
): Promise<VerifiedHoldings | null> {
  const state =
    manifest.status === "complete"
      ? { files: manifest.files, seconds: manifest.timings.seconds, open: null }
      : readCheckpoint(dir);
  if (!state) return null;
  const { files, seconds, open } = state;
  const plan = manifest.experiment;
  await verifyFiles(dir, files, open ? "prefix" : "whole", signal);
  checkHeaders(
    dir,
    plan,
    entriesOf(files).map(([name]) => name),
  );
  return { dir, plan, isFirstFormat: isFirstFormat(manifest), files, open, seconds };
}

export async function* piecesOf(
  holdings: Holdings,
  signal?: AbortSignal,
  bufferBytes?: number,
): AsyncGenerator<Piece, void> {
  yield* holdings.isFirstFormat
    ? rebuiltPieces(holdings, signal, bufferBytes)
    : recordedPieces(holdings, bufferBytes);
}
