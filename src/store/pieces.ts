// A folder, whole or a shard, finished or not, as a series of pieces that another can take over.
import { join } from "node:path";
import type { Plan } from "../experiment/plan.js";
import type { Checkpoint } from "./checkpoint.js";
import type { Extents, TotalsEntry } from "./closing.js";
import type { FileRecord } from "./files.js";
import { headerOf } from "./headers.js";
import { bytesOf, decoded, linesOf, type Slice } from "./slices.js";
import {
  entriesOf,
  type FileName,
  type PerFile,
  TOTALS_FILE,
  tableOf,
} from "./tables/file-names.js";
import type { Find } from "./tables/finds.js";
import type { Extent } from "./tables/row-buffer.js";
import type { Totals } from "./tables/tally.js";

/** What a folder is known to hold. */
export interface Holdings {
  readonly dir: string;
  readonly plan: Plan;
  readonly isFirstFormat: boolean;
  readonly files: PerFile<FileRecord>;
  /** The condition in which an unfinished folder stopped. */
  readonly open: Checkpoint["open"] | null;
}

/** A folder's runs of one condition. */
export interface Piece {
  readonly plan: Plan;
  /** In the plan's conditions. */
  readonly index: number;
  readonly slices: PerFile<Slice & Extent>;
  /** Read anew each time, since those of all pieces would not fit in memory. */
  totals(): Totals;
  /** Makes up, by running again, for what format 1 left out of them. */
  findGrowth?(): Promise<Find[]>;
}

/** In order. Only a folder of the current format, or a shard, has the totals for this. */
export function* recordedPieces(holdings: Holdings, bufferBytes?: number): Generator<Piece> {
  const { dir, plan, files, open } = holdings;
  const cutter = new SliceCutter(holdings);
  const path = join(dir, TOTALS_FILE);
  const parse = (line: string): TotalsEntry => JSON.parse(decoded(line));
  let latest: TotalsEntry | undefined;
  let offset = 0;
  const whole = { path, offset, bytes: files[TOTALS_FILE]!.bytes };
  for (const line of linesOf(bytesOf(whole, bufferBytes))) {
    latest = parse(line);
    const { condition, extents } = latest;
    const slice = { path, offset, bytes: line.length + 1 };
    offset += slice.bytes;
    const totals = (): Totals =>
      (latest?.condition === condition ? latest : parse([...linesOf(bytesOf(slice))][0]!)).totals;
    yield { plan, index: condition - 1, slices: cutter.next(extents), totals };
  }
  if (!open?.totals.runs) return;
  const slices = cutter.last(open.extents);
  yield { plan, index: latest?.condition ?? 0, slices, totals: () => open.totals };
}

/** Finds each condition's rows from how much the conditions before it take up. */
export class SliceCutter {
  private readonly offsets: PerFile<number> = {};

  constructor(private readonly holdings: Holdings) {}

  next(extents: Extents): Piece["slices"] {
    return this.slices(extents, (name, bytes) => {
      const offset = this.offsets[name] ?? headerOf(this.holdings.plan, tableOf(name)!).length;
      this.offsets[name] = offset + bytes;
      return offset;
    });
  }

  last(extents: Extents): Piece["slices"] {
    return this.slices(extents, (name, bytes) => this.holdings.files[name]!.bytes - bytes);
  }

  private slices(
    extents: Extents,
    offsetOf: (name: FileName, bytes: number) => number,
  ): Piece["slices"] {
    const slices: Piece["slices"] = {};
    for (const [name, { bytes, rows }] of entriesOf(extents)) {
      slices[name] = {
        path: join(this.holdings.dir, name),
        offset: offsetOf(name, bytes),
        bytes,
        rows,
      };
    }
    return slices;
  }
}
