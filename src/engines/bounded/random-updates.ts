/**
 * The choices of random updates, drawn for a generation at a time as masks with a bit for each
 * cell.
 *
 * A chance's first six binary digits are met by combining up to six random vectors, which decide
 * 128 cells at once. What is left of it is under 1 in 32, and is met by setting bits at random
 * places: if the number of hits is Poisson, each bit is hit independently of all others. Neither
 * part looks at the cells, and the generators are seeded anew in each generation, so a run can be
 * taken up anywhere.
 *
 * Saved experiments name their runs by id alone, so nothing here may ever change: not the
 * generators, their seeding, or the order of the draws and of the cells.
 * docs/reference/definitions.md states them.
 */
import { hash } from "node:crypto";
import { lowestBit } from "../../core/cells.js";
import { parseRule } from "../../core/notation/parse-rule.js";
import type { Rule3x3 } from "../../core/rule.js";
import type { Chances } from "../../core/setting.js";
import { type Circuit, circuitsFor, type Wire } from "../kernels/circuit.js";
import {
  type Expression,
  lanes,
  load,
  op,
  type Procedure,
  store,
  VECTOR_BYTES,
  ZERO,
} from "../kernels/code.js";
import type { MemoryPlan } from "../kernels/memory-plan.js";

const KEY_BYTES = 64;
const DIGITS = 6;
/** Hits are drawn for one block of the mask at a time, which has at most so many bits. */
const BLOCK_BITS = 2 ** 16;
/**
 * A block is made smaller if it would get more on average, so that the chance of none cannot
 * underflow.
 */
const MOST_HITS = 512;

/** A vector that lies `at + offset` bytes into the masks. */
interface Place {
  readonly at: Expression;
  readonly offset: number;
  /** Its bits that are cells. The others of a wide vector may belong to the next column. */
  readonly onGrid: Wire;
}

export class RandomUpdates {
  /** For each of the chances by counts, the circuit that finds its cells. They share their summaries. */
  readonly selectors: readonly Circuit[];
  private readonly key: number;
  private readonly updated: Mask | null;
  private readonly flipped: Mask | null;
  private readonly alive: readonly Mask[];

  /** For a state of so many vectors, ghosts apart. */
  constructor({ synchrony, noise, byCounts = [] }: Chances, vectors: number, plan: MemoryPlan) {
    this.key = plan.take(KEY_BYTES);
    this.updated = synchrony < 1 ? new Mask(synchrony, vectors, plan) : null;
    this.flipped = noise > 0 ? new Mask(noise, vectors, plan) : null;
    this.alive = byCounts.map(({ chance }) => new Mask(chance, vectors, plan));
    this.selectors = circuitsFor(byCounts.map(({ cells }) => parseRule(cells).rule as Rule3x3));
  }

  /** Makes the choices those of this run. */
  seed({ buffer }: WebAssembly.Memory, id: string): void {
    new Uint8Array(buffer).set(hash("sha512", `updates:${id}`, "buffer"), this.key);
  }

  /** Draws the choices for the step that leaves a generation. */
  draw(code: Procedure, generation: Expression): void {
    const seeds = (half: number, count: number): Expression[] => {
      const round = op("i32.add", op("i32.shl", generation, 1), half);
      const salt = code.variable("v128", op("i32x4.splat", op("i32.mul", round, 0x9e3779b9)));
      return Array.from({ length: count }, (_, i) =>
        scramble(code, op("i32x4.add", load("v128", this.key + i * VECTOR_BYTES), salt)),
      );
    };
    const first = seeds(0, 4);
    // Each draw waits for the last, so two generators take turns.
    const vectors = [first.slice(0, 3), seeds(1, 3)].map((state) => sfc32(code, "v128", state));
    const lastSeeds = [0, 1, 2].map((lane) => ["i32x4.extract_lane", `${lane}`, first[3]!]);
    const words = sfc32(code, "i32", lastSeeds);
    for (const mask of [this.updated, this.flipped, ...this.alive])
      mask?.draw(code, vectors, words);
  }

  /** What becomes of the cells of a vector. `selected` has the result of each of the `selectors`. */
  apply(
    code: Procedure,
    place: Place,
    { cells, ruled, selected }: { cells: Wire; ruled: Wire; selected: readonly Wire[] },
  ): Wire {
    const { updated, flipped } = this;
    const byRule = this.alive.reduce(
      (others, mask, i) => op("v128.bitselect", mask.take(code, place), others, selected[i]!),
      ruled,
    );
    const next = updated ? op("v128.bitselect", byRule, cells, updated.take(code, place)) : byRule;
    return flipped ? op("v128.xor", next, flipped.take(code, place)) : next;
  }
}

type Draw = () => Expression;

/** Bits that are each set with one chance. */
class Mask {
  private readonly address: number;
  /** Memory holds the rarer of the two outcomes. */
  private readonly inverted: boolean;
  private readonly digits: number;
  private readonly blockBytes: number;
  private readonly blocks: number;
  /**
   * The address of the table for a block's number of hits; null if the digits give the whole
   * chance.
   */
  private readonly thresholds: number | null;

  constructor(
    chance: number,
    private readonly vectors: number,
    plan: MemoryPlan,
  ) {
    this.inverted = chance > 0.5;
    const rarer = this.inverted ? 1 - chance : chance;
    this.digits = Math.floor(rarer * 2 ** DIGITS);
    const rough = this.digits / 2 ** DIGITS;
    const rest = (rarer - rough) / (1 - rough);

    const bits = vectors * 8 * VECTOR_BYTES;
    const hitsPerBit = -Math.log1p(-rest);
    let blockBits = BLOCK_BITS;
    while (blockBits >= 2 * bits || blockBits * hitsPerBit > MOST_HITS) blockBits /= 2;
    this.blockBytes = blockBits / 8;
    this.blocks = Math.ceil(bits / blockBits);
    this.address = plan.take(this.blocks * this.blockBytes);
    this.thresholds = rest > 0 ? plan.table(poissonThresholds(blockBits * hitsPerBit)) : null;
  }

  /**
   * A mask that is made of hits alone is cleared as it is read, which costs less than a pass of its
   * own.
   */
  take(code: Procedure, { at, offset, onGrid }: Place): Wire {
    const bits = code.wire(load(code.vector, at, this.address + offset));
    const cleared = code.lanes === 4 ? ZERO : op("v128.andnot", bits, onGrid);
    if (this.digits === 0) code.emit(store(code.vector, at, this.address + offset, cleared));
    return this.inverted ? op("v128.not", bits) : bits;
  }

  draw(code: Procedure, vectors: readonly Draw[], words: Draw): void {
    if (this.digits !== 0) this.drawDigits(code, vectors);
    if (this.thresholds !== null) this.drawHits(code, this.thresholds, words);
  }

  /** From the last digit to the first, each draw halves the chance, and a 1 then adds a half. */
  private drawDigits(code: Procedure, vectors: readonly Draw[]): void {
    const { address, digits } = this;
    code.walk({ first: address, count: this.vectors, stride: VECTOR_BYTES }, (vector) => {
      const last = lowestBit(digits);
      let bits = vectors[last % 2]!();
      for (let place = last + 1; place < DIGITS; place++) {
        const gate = (digits >> place) & 1 ? "v128.or" : "v128.and";
        bits = code.variable("v128", op(gate, bits, vectors[place % 2]!()));
      }
      code.emit(store("v128", vector, 0, bits));
    });
  }

  private drawHits(code: Procedure, thresholds: number, words: Draw): void {
    code.walk({ first: this.address, count: this.blocks, stride: this.blockBytes }, (block) => {
      const draw = words();
      const threshold = code.variable("i32", thresholds);
      code.while(op("i32.gt_u", draw, load("i32", threshold)), () => {
        const hit = words();
        const within = op("i32.and", op("i32.shr_u", hit, 3), this.blockBytes - 4);
        const word = code.variable("i32", op("i32.add", block, within));
        code.emit(store("i32", word, 0, op("i32.or", load("i32", word), op("i32.shl", 1, hit))));
        code.add(threshold, 4);
      });
    });
  }
}

/** The chance of at most 0, 1, 2 and so on events, in units of 2^-32, until it is certain. */
function poissonThresholds(mean: number): Int32Array {
  const certain = 2 ** 32 - 1;
  const thresholds: number[] = [];
  for (let exactly = Math.exp(-mean), atMost = 0; thresholds.at(-1) !== certain; ) {
    atMost += exactly;
    thresholds.push(Math.min(certain, Math.floor(atMost * 2 ** 32)));
    exactly *= mean / thresholds.length;
  }
  return Int32Array.from(thresholds);
}

/** The finaliser of MurmurHash3, in each lane. */
function scramble(code: Procedure, seeds: Expression): Expression {
  const fold = (value: Expression, bits: number): Expression => {
    const words = code.variable("v128", value);
    return op("v128.xor", words, op("i32x4.shr_u", words, bits));
  };
  const times = (value: Expression, factor: number): Expression =>
    op("i32x4.mul", value, lanes(Array(4).fill(factor)));
  const scrambled = fold(times(fold(times(fold(seeds, 16), 0x85ebca6b), 13), 0xc2b2ae35), 16);
  return code.variable("v128", scrambled);
}

/** Doty-Humphrey's sfc32: one generator, or one in each lane. It needs no multiplication. */
function sfc32(code: Procedure, type: "i32" | "v128", seeds: readonly Expression[]): Draw {
  const isVector = type === "v128";
  const shape = isVector ? "i32x4" : "i32";
  const add = (x: Expression, y: Expression): Expression => op(`${shape}.add`, x, y);
  const left = (x: Expression, bits: number): Expression => op(`${shape}.shl`, x, bits);
  const right = (x: Expression, bits: number): Expression => op(`${shape}.shr_u`, x, bits);
  const [a, b, c] = seeds.map((seed) => code.variable(type, seed)) as [Wire, Wire, Wire];
  const counter = code.variable(type, isVector ? ZERO : 0);
  const one = code.variable(type, isVector ? lanes([1, 1, 1, 1]) : 1);
  return () => {
    const result = code.variable(type, add(add(a, counter), b));
    code.assign(counter, add(counter, one));
    code.assign(a, op(`${type}.xor`, b, right(b, 9)));
    code.assign(b, add(c, left(c, 3)));
    code.assign(c, add(op(`${type}.or`, left(c, 21), right(c, 11)), result));
    return result;
  };
}
