/**
 * Follows a periodic pattern through its period, and notes what its cells do.
 *
 * A cell whose neighbourhood is the same as two generations before does the same as it did then. So
 * only the awake tiles are read, and in them only the cells whose neighbourhood has changed. A large
 * oscillator then costs only as much as its moving parts.
 */

import { boundsOf, lowestBit, type Rectangle, type StretchVisitor } from "../../core/cells.js";
import { CENTRE, countBits, type TwoStateRule } from "../../core/rule.js";
import { stepRules } from "../../core/rule-background.js";
import type { Activity } from "../plane-engine.js";
import type { Plane } from "./plane.js";
import { FRAME_SIDE, INSIDE, RIM, TILE_SIDE, tileStart } from "./tile-layout.js";

/** What one tile has done so far. */
interface TileRecord {
  readonly column: number;
  readonly row: number;
  /** For each row of its frame, the cells that were ever alive, and those that always were. */
  readonly ever: Int32Array;
  readonly always: Int32Array;
  /** As of the latest even generation, and of the latest odd one. */
  readonly frames: readonly Int32Array[];
}

/** A row of a frame has its west at the low end, and a rule's index at the high end. */
const REVERSED = Uint8Array.of(0, 4, 2, 6, 1, 5, 3, 7);

export class TileActivity implements Activity {
  readonly seen = new Uint8Array(512);
  changes = 0;
  /** By column and row. */
  private readonly records = new Map<string, TileRecord>();
  private readonly awake: TileRecord[] = [];
  private readonly frame = new Int32Array(FRAME_SIDE);
  /** How many cells changed after the latest even generation, and after the latest odd one. */
  private readonly changesByParity = [0, 0];
  /** For even generations and for odd ones: whether the centre of each neighbourhood changes. */
  private readonly flips: readonly Uint8Array[];

  constructor(
    private readonly plane: Plane,
    rule: TwoStateRule,
  ) {
    this.flips = stepRules(rule).map(({ table }) =>
      table.map((next, index) => next ^ Number((index & CENTRE) !== 0)),
    );
    // Empty space is always there, and never read.
    this.seen[0] = 1;
  }

  note(): void {
    const { plane } = this;
    const parity = plane.generation & 1;
    if (parity === 0) {
      this.awake.length = 0;
      plane.forEachAwake((column, row) => this.awake.push(this.recordOf(column, row)));
    }
    for (const record of this.awake) {
      plane.readFrame(record.column, record.row, this.frame);
      this.changesByParity[parity]! += this.noteFrame(record, record.frames[parity]!);
    }
    this.changes += this.changesByParity[parity]!;
  }

  get volatility(): number {
    return (this.count("ever") - this.count("always")) / this.count("ever");
  }

  get bounds(): Rectangle {
    const forEachStretch = (visit: StretchVisitor): void => {
      for (const { column, row, ever } of this.records.values()) {
        for (const [y, bits] of ever.entries())
          visit(tileStart(column) - RIM, tileStart(row) - RIM + y, bits);
      }
    };
    return boundsOf({ population: this.count("ever"), forEachStretch });
  }

  private count(alive: "ever" | "always"): number {
    let cells = 0;
    for (const record of this.records.values())
      for (const bits of record[alive]) cells += countBits(bits);
    return cells;
  }

  private recordOf(column: number, row: number): TileRecord {
    const { generation } = this.plane;
    const key = `${column} ${row}`;
    const record = this.records.get(key) ?? {
      column,
      row,
      ever: new Int32Array(FRAME_SIDE),
      // A tile that wakes for the first time after the start has been empty.
      always: new Int32Array(FRAME_SIDE).fill(generation === 0 ? INSIDE : 0, RIM, RIM + TILE_SIDE),
      frames: [new Int32Array(FRAME_SIDE), new Int32Array(FRAME_SIDE)],
    };
    this.records.set(key, record);
    return record;
  }

  /**
   * Notes the frame just read, which replaces that of two generations before. Gives how many more
   * cells are about to change than did then.
   */
  private noteFrame({ ever, always }: TileRecord, old: Int32Array): number {
    const { frame, seen } = this;
    const flips = this.flips[Number(this.plane.isOdd)]!;
    let more = 0;
    for (let y = RIM; y < RIM + TILE_SIDE; y++) {
      ever[y]! |= frame[y]! & INSIDE;
      always[y]! &= frame[y]!;
      const any =
        (frame[y - 1]! ^ old[y - 1]!) | (frame[y]! ^ old[y]!) | (frame[y + 1]! ^ old[y + 1]!);
      for (let near = (any | (any << 1) | (any >>> 1)) & INSIDE; near !== 0; near &= near - 1) {
        const x = lowestBit(near);
        const index = neighbourhoodAt(frame, x, y);
        seen[index] = 1;
        more += flips[index]! - flips[neighbourhoodAt(old, x, y)]!;
      }
    }
    old.set(frame);
    return more;
  }
}

function neighbourhoodAt(frame: Int32Array, x: number, y: number): number {
  return (
    (REVERSED[(frame[y - 1]! >>> (x - 1)) & 7]! << 6) |
    (REVERSED[(frame[y]! >>> (x - 1)) & 7]! << 3) |
    REVERSED[(frame[y + 1]! >>> (x - 1)) & 7]!
  );
}
