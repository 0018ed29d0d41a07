import { once } from "node:events";
import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { shareableName } from "../../core/support/paths.js";
import { writeFault } from "../../core/support/write-error.js";
import type { Replay } from "../../experiment/replay.js";
import { macrocellPieces } from "../../formats/write-macrocell.js";
import { writeCells, writeRows } from "../../formats/write-plaintext.js";
import { rlePieces } from "../../formats/write-rle.js";
import { liveCellsAt } from "../../report/pictures/film.js";
import { viewOf } from "../../report/pictures/view.js";
import { writeNamedFile } from "../../store/index.js";
import { checkOutput } from "../output-file.js";
import { type Activity, showingProgress } from "../progress.js";
import { type Format, outputFile, type ShowFlags } from "./options.js";
import { gifOf, pngOf } from "./pictures.js";
import { generationOf } from "./subject.js";

type Pieces = Iterable<string | Uint8Array>;

export function writeSubject(replay: Replay, format: Format, flags: ShowFlags): Promise<void> {
  const file = outputFile(flags);
  return showingProgress(`Showing ${replay.name}`, async (activity) => {
    if (file === null) return print(piecesOf(replay, format, flags), activity);
    try {
      const path = checkOutput("-o", file);
      if (!existsSync(path)) accessSync(dirname(path), constants.W_OK);
      const pieces = piecesOf(replay, format, flags);
      activity.begin(`Writing ${file}`);
      await writeNamedFile(path, pieces);
    } catch (error) {
      throw writeFault(file, error);
    }
  });
}

async function print(pieces: Pieces, activity: Activity): Promise<void> {
  const { stdout } = process;
  if (stdout.isTTY) activity.stop();
  else activity.begin("Writing");
  for (const piece of pieces) {
    // main.ts reports a failed write.
    if (!stdout.write(piece) && !(await once(stdout, "drain").catch(() => false))) return;
  }
}

/** Every check happens here, before the first piece is written. */
function piecesOf(replay: Replay, format: Format, flags: ShowFlags): Pieces {
  if (format === "png") return [pngOf(replay, flags)];
  if (format === "gif") return [gifOf(replay, flags)];
  const generation = generationOf(replay, flags.generation ?? 0);
  const snapshot = {
    ...replay,
    name: shareableName(replay.name),
    cells: liveCellsAt(replay, generation),
    generation,
  };
  if (format === "rle") return rlePieces(snapshot);
  if (format === "mc") return macrocellPieces(snapshot);
  // Text may be read back as a pattern, so unlike a picture it never leaves a ship out.
  const frame = viewOf(replay, [snapshot.cells], { margin: flags.margin ?? 0, whole: true }).area;
  return [(format === "text" ? writeRows : writeCells)({ ...snapshot, frame })];
}
