import type { Rule } from "../life/rule.js";
import { type BoundedLayout, LANES } from "./bounded-layout.js";
import { type Circuit, circuitFor, type RowSummary } from "./circuit.js";
import {
  assemble,
  type Expression,
  lanes,
  load,
  type Operand,
  op,
  Procedure,
  shuffle,
  store,
  VECTOR_BYTES,
} from "./wasm.js";

export interface BoundedKernel {
  readonly memory: WebAssembly.Memory;
  /** Writes the generation after state `from`, which it spoils, to `to`; gives its population. */
  step(from: number, to: number): number;
}

const ZERO = lanes([0, 0, 0, 0]);

/** Generates the kernel for one rule on one grid, with the grid's sizes as constants. */
export function boundedKernel(rule: Rule, layout: BoundedLayout): BoundedKernel {
  const code = new Procedure("step", 2);
  const [from, to] = [code.parameter(0), code.parameter(1)];
  fillGhostRows(code, layout, from);
  fillGhostColumns(code, layout, from);
  const population = stepColumns(code, circuitFor(rule), layout, from, to);
  const instance = new WebAssembly.Instance(assemble(code.finish(population)));
  return instance.exports as unknown as BoundedKernel;
}

/** Runs `build` `count` times, with a pointer that starts at `first` and moves by `stride`. */
function walk(
  code: Procedure,
  { first, count, stride }: { first: Operand; count: number; stride: number },
  build: (pointer: Expression) => void,
): void {
  if (count === 0) return;
  const pointer = code.variable("i32", first);
  const end = code.variable("i32", op("i32.add", pointer, count * stride));
  code.repeat(() => {
    build(pointer);
    code.add(pointer, stride);
    return op("i32.ne", pointer, end);
  });
}

/** Each band borders on the next lane's, and on a torus the last row borders on the first. */
function fillGhostRows(code: Procedure, layout: BoundedLayout, state: Expression): void {
  const { rows, grid } = layout;
  const wraps = grid.kind === "torus";
  const columns = { first: state, count: layout.columns, stride: layout.columnBytes };
  walk(code, columns, (column) => {
    const row = (j: number): Expression => load("v128", column, layout.offset(0, j));
    const setRow = (j: number, value: Expression): void =>
      code.emit(store("v128", column, layout.offset(0, j), value));

    if (wraps && grid.height < rows * LANES) {
      const [spareRow, spareLane] = [grid.height % rows, layout.laneOf(grid.height)];
      const picks = [0, 1, 2, 3].map((lane) => (lane === spareLane ? 4 : lane));
      setRow(spareRow, shuffle(row(spareRow), row(0), picks));
    }
    const last = grid.height - 1;
    const overTop = wraps ? row(last % rows) : ZERO;
    setRow(-1, shuffle(row(rows - 1), overTop, [4 + layout.laneOf(last), 0, 1, 2]));
    setRow(rows, shuffle(row(0), ZERO, [1, 2, 3, wraps ? 0 : 4]));
  });
}

/** Each strip borders on the next bit's, and on a torus the last cell borders on the first. */
function fillGhostColumns(code: Procedure, layout: BoundedLayout, state: Expression): void {
  const { columns, firstShortColumn, grid } = layout;
  const lastBit = layout.bitOf(grid.width - 1);
  walk(code, { first: state, count: layout.rows + 2, stride: VECTOR_BYTES }, (row) => {
    const column = (k: number): Expression => load("v128", row, layout.offset(k, -1));
    const ghosts = new Map([
      [-1, op("i32x4.shl", column(columns - 1), 1)],
      [columns, op("i32x4.shr_u", column(0), 1)],
    ]);
    if (grid.kind === "torus") {
      const include = (k: number, cell: Expression): unknown =>
        ghosts.set(k, op("v128.or", ghosts.get(k) ?? column(k), cell));
      const firstCell = op("i32x4.shl", column(0), 31);
      include(-1, op("i32x4.shr_u", column(firstShortColumn - 1), lastBit));
      include(
        firstShortColumn,
        lastBit < 31 ? op("i32x4.shr_u", firstCell, 31 - lastBit) : firstCell,
      );
    }
    const filled = [...ghosts].map(([k, value]) => [k, code.variable("v128", value)] as const);
    for (const [k, value] of filled) code.emit(store("v128", row, layout.offset(k, -1), value));
  });
}

/** Rows per round of the inner loop: fewer moves between registers, until they run out. */
const UNROLL = 4;

function stepColumns(
  code: Procedure,
  circuit: Circuit,
  layout: BoundedLayout,
  from: Expression,
  to: Expression,
): Expression {
  const population = code.variable("i64", ["i64.const", "0"]);
  const columns = { first: 0, count: layout.columns, stride: layout.columnBytes };
  walk(code, columns, (column) => {
    const source = code.variable("i32", op("i32.add", from, column));
    const target = code.variable("i32", op("i32.add", to, column));
    const isShort = op("i32.ge_u", column, layout.firstShortColumn * layout.columnBytes);
    const mask = code.variable("i32", op("i32.mul", isShort, layout.maskAddress(true)));

    const summarise = (j: number): RowSummary => {
      const [west, centre, east] = [-1, 0, 1].map((k) =>
        code.variable("v128", load("v128", source, layout.offset(k, j))),
      );
      return circuit.summarise(code, west!, centre!, east!);
    };
    const window = [summarise(-1), summarise(0)];

    const stepRows = (count: number): void => {
      const rows = [...window];
      for (let j = 0; j < count; j++) {
        rows.push(summarise(j + 1));
        const next = circuit.next(code, rows[j]!, rows[j + 1]!, rows[j + 2]!);
        const inside = load("v128", mask, j * VECTOR_BYTES);
        const offset = layout.offset(0, j);
        code.emit(
          store("v128", target, offset, layout.hasSpareCells ? op("v128.and", next, inside) : next),
        );
        // Counting from memory keeps the integer units busy, where the vector units are the limit.
        for (const half of [0, 8]) {
          const live = op("i64.popcnt", load("i64", target, offset + half));
          code.assign(population, op("i64.add", population, live));
        }
        code.fence(source);
      }
      for (const [i, row] of window.entries()) {
        for (const [w, wire] of row.entries()) code.assign(wire, rows[count + i]![w]!);
      }
      for (const pointer of [source, target, mask]) code.add(pointer, count * VECTOR_BYTES);
    };
    const rounds = { first: 0, count: Math.floor(layout.rows / UNROLL), stride: 1 };
    walk(code, rounds, () => stepRows(UNROLL));
    if (layout.rows % UNROLL > 0) stepRows(layout.rows % UNROLL);
  });
  return op("i32.wrap_i64", population);
}
