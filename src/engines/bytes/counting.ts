/**
 * The transition of Larger than Life rules, which counts neighbours from running sums (taps.ts).
 *
 * A count takes a lane of one, two or four bytes: the fewest that tell all counts apart. The running
 * sums overflow their lanes, and start from whatever lies around the frame. Both errors cancel out.
 */
import type { CountRange, LargerThanLifeRule } from "../../core/rule.js";
import { type Offset, upsideDown } from "../../core/rule-symmetries.js";
import {
  type Expression,
  load,
  op,
  type Procedure,
  store,
  VECTOR_BYTES,
  ZERO,
} from "../kernels/code.js";
import type { MemoryPlan } from "../kernels/memory-plan.js";
import { type Frame, forEachVector, type Transition } from "./kernel.js";
import { planTaps, type Tap, tapsOf } from "./taps.js";

/** `oddRule` holds in steps from odd generations. It may differ only in its birth and survival. */
export function countingTransition(rule: LargerThanLifeRule, oddRule = rule): Transition {
  return (code, frame, plan) => {
    const counter = new Counter(rule, code, frame, plan);
    counter.countArea();
    return (at) => {
      const cells = code.variable("v128", load("v128", at, frame.address));
      const has = (state: number): Expression =>
        op(
          "i8x16.eq",
          cells,
          bytesOf(() => state),
        );
      const one = bytesOf(() => 1);
      const isOneIn = ({ birth, survival }: LargerThanLifeRule): Expression =>
        op(
          "v128.or",
          op("v128.and", has(0), counter.isWithin(at, birth)),
          op("v128.and", has(1), counter.isWithin(at, survival)),
        );
      const isOne =
        oddRule === rule
          ? isOneIn(rule)
          : op("select", isOneIn(oddRule), isOneIn(rule), frame.isOdd);
      if (rule.states === 2) return op("v128.and", isOne, one);
      const dead = op("v128.or", has(0), has(rule.states - 1));
      return op("v128.bitselect", one, op("v128.andnot", op("i8x16.add", cells, one), dead), isOne);
    };
  };
}

const SHAPES = { 1: "i8x16", 2: "i16x8", 4: "i32x4" } as const;

class Counter {
  private readonly laneBytes: keyof typeof SHAPES;
  private readonly lanes: number;
  private readonly shape: string;
  /** Two arrays like the frame, with a lane for each cell: the addresses of their cell (0, 0). */
  private readonly sums: number;
  private readonly counts: number;

  constructor(
    private readonly rule: LargerThanLifeRule,
    private readonly code: Procedure,
    private readonly frame: Frame,
    plan: MemoryPlan,
  ) {
    const heaviest = Math.max(...rule.stateWeights, 1);
    const span = heaviest * rule.weights.reduce((sum, weight) => sum + Math.abs(weight), 0);
    const laneBytes = span < 2 ** 8 ? 1 : span < 2 ** 16 ? 2 : 4;
    this.laneBytes = laneBytes;
    this.lanes = VECTOR_BYTES / laneBytes;
    this.shape = SHAPES[laneBytes];
    const take = (): number => plan.take(laneBytes * frame.bytes) + laneBytes * frame.bytesBefore;
    [this.sums, this.counts] = [take(), take()];
  }

  countArea(): void {
    const { rule, code, frame } = this;
    const { directions, taps } = planTaps(rule.weights, rule.reach);
    this.takeRunningSums(directions);
    const flipped = rule.lattice === "triangular" ? upsideDown(rule).weights : null;
    forEachVector(code, frame, this.lanes, (at, _, y) => {
      const lane = this.laneOf(at);
      let count = this.addUp(lane, taps);
      if (flipped) {
        const oddColumns = bytesOf((i) => (i & this.laneBytes ? 255 : 0));
        const oddRow = op("i8x16.splat", op("i32.sub", 0, op("i32.and", y, 1)));
        const other = this.addUp(lane, tapsOf(flipped, rule.reach, directions));
        count = op("v128.bitselect", other, count, op("v128.xor", oddColumns, oddRow));
      }
      code.emit(store("v128", lane, this.counts, count));
    });
  }

  /** Gives a byte of ones for each of 16 cells whose count lies in one of the ranges. */
  isWithin(at: Expression, ranges: readonly CountRange[]): Expression {
    const { code, shape } = this;
    const lane = this.laneOf(at);
    const masks = Array.from({ length: this.laneBytes }, (_, i) => {
      const counts = code.variable("v128", load("v128", lane, this.counts + i * VECTOR_BYTES));
      const mask = code.variable("v128", ZERO);
      for (const [least, most] of ranges) {
        const above = op(`${shape}.sub`, counts, this.constant(least));
        const isIn = op(`${shape}.le_u`, above, this.constant(most - least));
        code.assign(mask, op("v128.or", mask, isIn));
      }
      return mask;
    });
    // Each lane is all ones or all zeros, so halving the lanes as if they had two bytes suits any size.
    while (masks.length > 1) masks.push(op("i8x16.narrow_i16x8_s", ...masks.splice(0, 2)));
    return masks[0]!;
  }

  private takeRunningSums(directions: readonly Offset[]): void {
    const { code, frame, shape, laneBytes } = this;
    const { reach } = this.rule;
    const margin = (length: (direction: Offset) => number): number =>
      directions.reduce((sum, direction) => sum + Math.max(0, length(direction)), reach);
    const [left, right] = [margin(({ dx }) => dx), margin(({ dx }) => -dx)];
    const top = margin(({ dy }) => dy);
    const first = -top * frame.stride - left;
    const area = {
      width: op("i32.add", frame.width, left + right),
      height: op("i32.add", frame.height, top + reach),
      stride: frame.stride,
    };
    const sums = this.sums + first * laneBytes;
    const addEarlier = (lane: Expression, value: Expression, { dx, dy }: Offset): Expression =>
      op(`${shape}.add`, value, load("v128", lane, sums - (dy * frame.stride + dx) * laneBytes));

    const alongRows = directions
      .filter(({ dy }) => dy === 0)
      .map(({ dx }) => ({ dx, previous: code.variable("v128", ZERO) }));
    const [firstDown, ...otherDowns] = directions.filter(({ dy }) => dy > 0);
    forEachVector(code, area, this.lanes, (at) => {
      const lane = this.laneOf(at);
      let value = this.weigh(load("v128", at, frame.address + first));
      for (const { dx, previous } of alongRows) value = this.sumAlongRow(value, dx, previous);
      code.emit(store("v128", lane, sums, firstDown ? addEarlier(lane, value, firstDown) : value));
    });
    for (const direction of otherDowns) {
      forEachVector(code, area, this.lanes, (at) => {
        const lane = this.laneOf(at);
        code.emit(store("v128", lane, sums, addEarlier(lane, load("v128", lane, sums), direction)));
      });
    }
  }

  /** Gives the weights of the first cells of a vector, one in each lane. */
  private weigh(vector: Expression): Expression {
    const { states, stateWeights } = this.rule;
    const cells = this.code.variable("v128", vector);
    let weights = states === 2 && stateWeights.join() === "0,1" ? cells : ZERO;
    for (let first = 0; weights !== cells && first < stateWeights.length; first += VECTOR_BYTES) {
      const table = bytesOf((i) => stateWeights[first + i] ?? 0);
      const index = op(
        "i8x16.sub",
        cells,
        bytesOf(() => first),
      );
      weights = op("v128.or", weights, op("i8x16.swizzle", table, index));
    }
    if (this.laneBytes > 1) weights = op("i16x8.extend_low_i8x16_u", weights);
    return this.laneBytes > 2 ? op("i32x4.extend_low_i16x8_u", weights) : weights;
  }

  /** Adds to each lane the sum that lies `dx` lanes before it. `previous` holds the last result. */
  private sumAlongRow(value: Expression, dx: number, previous: Expression): Expression {
    const { code, shape } = this;
    const step = dx * this.laneBytes;
    const sum = code.variable("v128", value);
    for (let shift = step; shift < VECTOR_BYTES; shift *= 2) {
      const shifted = pickBytes(ZERO, sum, (i) => VECTOR_BYTES - shift + i);
      code.assign(sum, op(`${shape}.add`, sum, shifted));
    }
    const carried = pickBytes(previous, previous, (i) => VECTOR_BYTES - step + (i % step));
    code.assign(previous, op(`${shape}.add`, sum, carried));
    return previous;
  }

  /** Multiplies by doubling, one binary digit of the weights at a time: bytes have no product. */
  private addUp(lane: Expression, taps: readonly Tap[]): Expression {
    const { code, shape } = this;
    const total = code.variable("v128", ZERO);
    const digits = taps.reduce((all, { weight }) => all | Math.abs(weight), 0);
    for (let digit = 31 - Math.clz32(digits); digit >= 0; digit--) {
      for (const { dx, dy, weight } of taps) {
        if (((Math.abs(weight) >> digit) & 1) === 0) continue;
        const sum = load("v128", lane, this.sums + (dy * this.frame.stride + dx) * this.laneBytes);
        code.assign(total, op(`${shape}.${weight > 0 ? "add" : "sub"}`, total, sum));
      }
      if (digit > 0) code.assign(total, op(`${shape}.add`, total, total));
    }
    return total;
  }

  private laneOf(at: Expression): Expression {
    return this.code.variable("i32", op("i32.mul", at, this.laneBytes));
  }

  private constant(value: number): Expression {
    return bytesOf((i) => (value >> (8 * (i % this.laneBytes))) & 255);
  }
}

const sixteen = (value: (i: number) => number): string[] =>
  Array.from({ length: VECTOR_BYTES }, (_, i) => `${value(i)}`);

function bytesOf(byte: (i: number) => number): Expression {
  return ["v128.const", "i8x16", ...sixteen(byte)];
}

/** Picks bytes: 0 to 15 are the first vector's, 16 to 31 the second's. */
function pickBytes(first: Expression, second: Expression, pick: (i: number) => number): Expression {
  return ["i8x16.shuffle", ...sixteen(pick), first, second];
}
