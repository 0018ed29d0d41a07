import type { StretchVisitor } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { hasB0 } from "../../core/rule.js";
import type { BoundedEngine } from "../bounded-engine.js";
import { ByteEngine, type ByteSnapshot, equalWords } from "./byte-engine.js";
import type { ByteProgram } from "./kernel.js";
import type { ByteTile } from "./tile.js";

/** The byte engine on a bounded grid. */
export class ByteGrid extends ByteEngine implements BoundedEngine {
  readonly isAtRest = false;

  constructor(
    program: ByteProgram,
    readonly grid: BoundedGrid,
  ) {
    super(program, grid);
  }

  get sleeps(): boolean {
    return 4 * this.tiles.awakeCount < this.tiles.all.size;
  }

  stride(): number {
    this.step();
    this.stridePopulations[0] = this.population;
    return 1;
  }

  /** Every stride stops after one step, so there is nothing to watch for. */
  watch(): void {}

  equals(snapshot: ByteSnapshot): boolean {
    const { tiles } = this;
    if (snapshot.population !== this.population) return false;
    // The populations are equal, so the tiles that the snapshot lacks are empty here too.
    return snapshot.tiles.every(({ left, top }, i) => {
      const tile = tiles.find(left, top);
      return tile && equalWords(this.wordsOf(tile), snapshot.words, (i * tiles.area) / 4);
    });
  }

  traceChanges(generations: number, visit: StretchVisitor): void {
    const { tiles } = this;
    const { area, side, kernel } = tiles;
    const seen = new Map<ByteTile, { live: Int32Array; dead: Int32Array }>();
    for (let passed = 0; passed <= generations; passed++) {
      if (passed > 0) this.step();
      for (const tile of tiles.all) {
        if (!seen.has(tile)) {
          // A tile that is made on the way was dead until then.
          const dead = new Int32Array(area / 32).fill(passed > 0 ? -1 : 0);
          seen.set(tile, { live: new Int32Array(area / 32), dead });
        }
        const { live, dead } = seen.get(tile)!;
        for (let i = 0; i < live.length; i++) {
          const bits = kernel.match(tiles.addressOf(tile) + 32 * i, 0);
          dead[i]! |= bits;
          live[i]! |= ~bits;
        }
      }
    }
    for (const [{ left, top }, { live, dead }] of seen) {
      for (const [i, bits] of live.entries())
        visit(left + ((32 * i) % side), top + Math.floor((32 * i) / side), bits & dead[i]!);
    }
  }

  protected clear(): void {
    const { tiles, grid } = this;
    tiles.clear();
    if (!hasB0(this.rule)) return;
    // Empty space comes alive, so all of it must be stepped.
    for (let y = 0; y < grid.height; y += tiles.side)
      for (let x = 0; x < grid.width; x += tiles.side) tiles.noteRewritten(tiles.obtain(x, y), 0);
  }
}
