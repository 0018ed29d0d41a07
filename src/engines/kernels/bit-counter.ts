import { type Expression, lanes, load, type Operand, op, type Procedure, shuffle } from "./code.js";

/**
 * Emits code that counts the set bits of vectors in memory. Only processors with 16 lanes count in
 * vectors. Others count by words, which gives work to the integer units while the vector units are
 * the limit.
 */
export class BitCounter {
  private readonly sum: Expression;

  constructor(private readonly code: Procedure) {
    this.sum = code.lanes === 16 ? code.wire(code.filled(0)) : code.variable("i64", i64(0n));
  }

  /** Adds the widest vector at an address. `mask` has the bits that count in each of its lanes. */
  add(address: Operand, offset: number, mask?: readonly number[]): void {
    const { code, sum } = this;
    if (code.lanes === 16) {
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

  /** The count, as an i32. */
  total(): Expression {
    const { code } = this;
    if (code.lanes !== 16) return op("i32.wrap_i64", this.sum);
    let { sum } = this;
    for (const distance of [8, 4, 2, 1]) {
      const partners = Array.from({ length: code.lanes }, (_, lane) => lane ^ distance);
      sum = code.wire(op("i32x4.add", sum, shuffle(sum, sum, partners)));
    }
    return ["i32x4.extract_lane", "0", sum];
  }
}

const i64 = (value: bigint): Expression => ["i64.const", `${value}`];
