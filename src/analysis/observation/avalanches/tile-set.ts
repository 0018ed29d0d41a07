// A set of tiles, which the kernel and JavaScript both add to. In memory it is its size, its members
// in the order of their adding, with room for one more, and a byte for each tile that marks them.
import {
  type Expression,
  load,
  type Operand,
  op,
  type Procedure,
  store,
} from "../../../engines/kernels/wasm.js";

export interface SetPlace {
  /** Byte addresses. */
  readonly size: number;
  readonly members: number;
  readonly marks: number;
  readonly end: number;
}

export function placeSet(size: number, tiles: number): SetPlace {
  const marks = size + 4 * (tiles + 2);
  return { size, members: size + 4, marks, end: marks + 4 * Math.ceil(tiles / 4) };
}

/** Nothing here costs more than the members. */
export class TileSet {
  /** The first `size` count. */
  readonly members: Int32Array;
  private readonly marks: Uint8Array;
  private readonly sizeWord: Int32Array;

  constructor(buffer: ArrayBuffer, { size, members, marks, end }: SetPlace) {
    this.sizeWord = new Int32Array(buffer, size, 1);
    this.members = new Int32Array(buffer, members, (marks - members) / 4);
    this.marks = new Uint8Array(buffer, marks, end - marks);
  }

  get size(): number {
    return this.sizeWord[0]!;
  }

  list(): Int32Array {
    return this.members.subarray(0, this.size);
  }

  add(tile: number): void {
    if (this.marks[tile]) return;
    this.marks[tile] = 1;
    this.members[this.sizeWord[0]!++] = tile;
  }

  addAll({ members, size }: TileSet): void {
    for (let i = 0; i < size; i++) this.add(members[i]!);
  }

  /** From now on, adding it does nothing. */
  bar(tile: number): void {
    this.marks[tile] = 1;
  }

  clear(): void {
    const { members, size } = this;
    for (let i = 0; i < size; i++) this.marks[members[i]!] = 0;
    this.sizeWord[0] = 0;
  }
}

/** The kernel's side of a set. It keeps the size in a variable until `close`. */
export class TileSetCode {
  private readonly size: Expression;

  constructor(
    private readonly code: Procedure,
    private readonly place: SetPlace,
    size: Operand = load("i32", place.size),
  ) {
    this.size = code.variable("i32", size);
  }

  /** `condition` is 0 or 1. There is no branch, since it would go either way at random. */
  addIf(condition: Expression, tile: Expression): void {
    const { code, place, size } = this;
    const mark = code.variable("i32", ["i32.load8_u", `offset=${place.marks}`, tile]);
    code.emit(store("i32", op("i32.shl", size, 2), place.members, tile));
    code.emit(setMark(place, tile, op("i32.or", mark, condition)));
    code.add(size, op("i32.and", condition, op("i32.xor", mark, 1)));
  }

  close(): void {
    this.code.emit(store("i32", 0, this.place.size, this.size));
  }
}

export function setMark({ marks }: SetPlace, tile: Expression, mark: Operand): Expression {
  return op("i32.store8", op("i32.add", tile, marks), mark);
}
