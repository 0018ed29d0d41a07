/** The language in which kernels are described. wasm.ts assembles it, and native/print-c.ts prints it. */

/** A WebAssembly instruction with its operands folded in, as the assembler takes it. */
export type Expression = readonly (string | Expression)[];
export type Operand = Expression | number;
export type VectorType = "v128" | "v256" | "v512";
export type ValueType = "i32" | "i64" | VectorType;
/** How many 32-bit lanes a vector has. WebAssembly has only 4. */
export type Lanes = 4 | 8 | 16;

export const VECTOR_BYTES = 16;

/** A plain number stands for an i32 constant. */
function operand(value: Operand): Expression {
  return typeof value === "number" ? ["i32.const", `${value | 0}`] : value;
}

export function i64(value: number | bigint): Expression {
  return ["i64.const", `${value}`];
}

export function op(name: string, ...operands: Operand[]): Expression {
  return [name, ...operands.map(operand)];
}

export function load(type: ValueType, address: Operand, offset = 0): Expression {
  return [`${type}.load`, `offset=${offset}`, operand(address)];
}

export function store(
  type: ValueType,
  address: Operand,
  offset: number,
  value: Operand,
): Expression {
  return [`${type}.store`, `offset=${offset}`, operand(address), operand(value)];
}

export function loadByte(address: Operand, offset = 0): Expression {
  return ["i32.load8_u", `offset=${offset}`, operand(address)];
}

export function storeByte(address: Operand, offset: number, value: Operand): Expression {
  return ["i32.store8", `offset=${offset}`, operand(address), operand(value)];
}

export function lanes(words: readonly number[]): Expression {
  return ["v128.const", "i32x4", ...words.map((word) => `${word | 0}`)];
}

export const ZERO: Expression = lanes([0, 0, 0, 0]);

/** Picks 32-bit lanes. The second vector's are numbered on from the first's. */
export function shuffle(
  first: Expression,
  second: Expression,
  picks: readonly number[],
): Expression {
  const bytes = picks.flatMap((lane) => [0, 1, 2, 3].map((byte) => `${lane * 4 + byte}`));
  return ["i8x16.shuffle", ...bytes, first, second];
}

/**
 * One function under construction. Its parameters are all i32. With more than 4 lanes it is for the
 * C printer, in which an instruction that works lane by lane, such as `i32x4.shl`, takes any vector.
 */
export class Procedure {
  /** The widest vector. */
  readonly vector: VectorType;
  readonly vectorBytes: number;
  private readonly locals: Expression[] = [];
  private body: Expression[] = [];
  private fences = 0;

  constructor(
    private readonly name: string,
    private readonly parameterCount: number,
    readonly lanes: Lanes = 4,
  ) {
    this.vector = `v${32 * lanes}` as VectorType;
    this.vectorBytes = 4 * lanes;
  }

  parameter(index: number): Expression {
    return ["local.get", `${index}`];
  }

  emit(...statements: Expression[]): void {
    this.body.push(...statements);
  }

  /** Evaluates `value` here, into a new variable. */
  variable(type: ValueType, value: Operand): Expression {
    const variable = this.parameter(this.parameterCount + this.locals.length);
    this.locals.push(["local", type]);
    this.assign(variable, value);
    return variable;
  }

  /** A new variable of the widest vector. */
  wire(value: Expression): Expression {
    return this.variable(this.vector, value);
  }

  /** The widest vector, with this word in each lane. */
  filled(word: number): Expression {
    return lanes(Array(this.lanes).fill(word));
  }

  /** Of the widest vector, a bit for each lane that is zero. */
  zeroLanes(vector: Expression): Expression {
    if (this.lanes > 4) return ["zero_lanes", vector];
    return op("i32x4.bitmask", op("i32x4.eq", vector, ZERO));
  }

  /** Combines all lanes of the widest vector by an instruction, and gives the result in each. */
  combineLanes(instruction: string, vector: Expression): Expression {
    let combined = vector;
    for (let distance = this.lanes / 2; distance >= 1; distance /= 2) {
      const partners = Array.from({ length: this.lanes }, (_, lane) => lane ^ distance);
      combined = this.wire(op(instruction, combined, shuffle(combined, combined, partners)));
    }
    return combined;
  }

  assign(variable: Expression, value: Operand): void {
    this.emit(["local.set", variable[1]!, operand(value)]);
  }

  add(variable: Expression, amount: Operand): void {
    this.assign(variable, op("i32.add", variable, amount));
  }

  when(condition: Expression, build: () => void): void {
    this.emit(["if", condition, ["then", ...this.nested(build)]]);
  }

  either(condition: Expression, ifSo: () => void, ifNot: () => void): void {
    this.emit(["if", condition, ["then", ...this.nested(ifSo)], ["else", ...this.nested(ifNot)]]);
  }

  /** A do-while loop: `build` emits the body and gives the condition for going round again. */
  repeat(build: () => Expression): void {
    this.emit(["loop", ...this.nested(() => this.emit(["br_if", "0", build()]))]);
  }

  while(condition: Expression, build: () => void): void {
    this.when(condition, () =>
      this.repeat(() => {
        build();
        return condition;
      }),
    );
  }

  /** Runs `build` `count` times, with a pointer that starts at `first` and moves by `stride`. */
  walk(
    { first, count, stride }: { first: Operand; count: number; stride: number },
    build: (pointer: Expression) => void,
  ): void {
    if (count === 0) return;
    const pointer = this.variable("i32", first);
    const end = this.variable("i32", op("i32.add", pointer, count * stride));
    this.repeat(() => {
      build(pointer);
      this.add(pointer, stride);
      return op("i32.ne", pointer, end);
    });
  }

  /**
   * Keeps the code before this point apart from the code after it. V8 orders a long straight run of
   * instructions breadth first, which keeps so many values alive that they spill out of the
   * registers. A branch that it cannot rule out ends the run: an address is never negative.
   */
  fence(address: Expression): void {
    if (this.lanes > 4) return;
    this.when(op("i32.eq", address, --this.fences), () => this.emit(["unreachable"]));
  }

  /** The finished function, which returns `result` if there is one. */
  finish(result?: Expression): Expression {
    const parameters = Array.from({ length: this.parameterCount }, () => ["param", "i32"]);
    const signature = result ? [...parameters, ["result", "i32"]] : parameters;
    const body = result ? [...this.body, result] : this.body;
    return ["func", ["export", `"${this.name}"`], ...signature, ...this.locals, ...body];
  }

  private nested(build: () => void): Expression[] {
    const outer = this.body;
    const inner: Expression[] = [];
    this.body = inner;
    build();
    this.body = outer;
    return inner;
  }
}
