import { type Expression, i64, lanes, load, type Operand, op, type Procedure } from "./code.js";

/**
 * Emits code that counts the set bits of vectors in memory. Only with 16 lanes is that one
 * instruction. With fewer it is usually quicker to count by words, which gives work to the integer
 * units while the vector units are the limit.
 */
export class BitCounter {
  private readonly sum: Expression;

  constructor(
    private readonly code: Procedure,
    private readonly inVectors = code.lanes === 16,
  ) {
    this.sum = inVectors ? code.wire(code.filled(0)) : code.variable("i64", i64(0));
  }

  /** Adds the widest vector at an address. `mask` has the bits that count in each of its lanes. */
  add(address: Operand, offset: number, mask?: readonly number[]): void {
    const { code, sum } = this;
    if (this.inVectors) {
      const bits = load(code.vector, address, offset);
      const count = op("i32x4.popcnt", mask ? op("v128.and", bits, lanes(mask)) : bits);
      code.assign(sum, op("i32x4.add", sum, count));
      return;
    }
    for (let lane = 0; lane < code.lanes; lane += 2) {
      let bits = load("i64", address, offset + 4 * lane);
      if (mask)
        bits = op("i64.and", bits, i64(BigInt(mask[lane]!) | (BigInt(mask[lane + 1]!) << 32n)));
      code.assign(sum, op("i64.add", sum, op("i64.popcnt", bits)));
    }
  }

  /** Moves the count so far up, so that two small counts can share one sum. */
  shiftLeft(bits: number): void {
    const { code, sum } = this;
    code.assign(sum, this.inVectors ? op("i32x4.shl", sum, bits) : op("i64.shl", sum, i64(bits)));
  }

  /** The count, as an i32. */
  total(): Expression {
    const { code } = this;
    if (!this.inVectors) return op("i32.wrap_i64", this.sum);
    return ["i32x4.extract_lane", "0", code.combineLanes("i32x4.add", this.sum)];
  }
}
