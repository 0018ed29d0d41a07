import type { Rule } from "../../../core/rule.js";
import { circuitFor, type RowSummary } from "../../../engines/kernels/circuit.js";
import {
  assembleWithin,
  type Expression,
  lanes,
  load,
  op,
  Procedure,
  store,
  VECTOR_BYTES,
} from "../../../engines/kernels/wasm.js";
import { type AshLayout, MASK, TILE_BYTES, TOTALS, WEIGHTS } from "./ash-layout.js";
import { setMark, TileSetCode } from "./tile-set.js";

export interface AshKernel {
  readonly memory: WebAssembly.Memory;
  /** Steps the awake tiles, at least one, between two phases' offsets, and notes them in the sets. */
  step(from: number, to: number): void;
}

const HALVES = [0, VECTOR_BYTES] as const;
/** The bits that say whether a tile has changed, and along which edges. */
const CHANGED = { west: 0, east: 1, north: 2, south: 3, anywhere: 4 } as const;

export function assembleAshKernel(rule: Rule, layout: AshLayout): WebAssembly.Module {
  const code = new Procedure("step", 2);
  const count = code.variable("i32", load("i32", layout.awake.size));
  stepTiles(code, rule, layout, count);
  noteChanges(code, layout, count);
  return assembleWithin(layout.bytes, code.finish());
}

function stepTiles(code: Procedure, rule: Rule, layout: AshLayout, count: Expression): void {
  const [from, to] = [code.parameter(0), code.parameter(1)];
  const changes = code.variable("i64", ["i64.const", "0"]);
  const births = code.variable("i64", ["i64.const", "0"]);
  const digest = code.variable("v128", lanes([0, 0, 0, 0]));
  const item = code.variable("i32", 0);
  const countInto = (total: Expression, cells: Expression): void => {
    for (const lane of ["0", "1"]) {
      const bits = op("i64.popcnt", ["i64x2.extract_lane", lane, cells]);
      code.assign(total, op("i64.add", total, bits));
    }
  };

  code.repeat(() => {
    const number = code.variable("i32", load("i32", op("i32.shl", item, 2), layout.awake.members));
    code.emit(setMark(layout.awake, number, 0));
    const offset = op("i32.mul", number, TILE_BYTES);
    const tile = code.variable("i32", op("i32.add", offset, layout.firstTile));
    const target = code.variable("i32", op("i32.add", tile, to));
    const [even, odd] = nextRows(code, rule, layout, op("i32.add", tile, from)).map((next, i) => {
      const half = HALVES[i]!;
      const vector = (value: Expression): Expression => code.variable("v128", value);
      const old = vector(load("v128", target, half));
      const mask = load("v128", tile, MASK + half);
      const flipped = vector(op("v128.and", op("v128.xor", next, old), mask));
      const rows = vector(op("v128.xor", old, flipped));
      code.emit(store("v128", target, half, rows));
      countInto(changes, flipped);
      countInto(births, vector(op("v128.and", flipped, rows)));
      const weigh = (cells: Expression): Expression =>
        op("i32x4.dot_i16x8_s", cells, load("v128", tile, WEIGHTS + half));
      code.assign(digest, op("i32x4.add", digest, op("i32x4.sub", weigh(rows), weigh(old))));
      return flipped;
    });
    const report = op("i32.shl", item, 3);
    code.emit(store("i32", report, layout.reports, number));
    code.emit(store("i32", report, layout.reports + 4, whereChanged(code, even!, odd!)));
    code.add(item, 1);
    return op("i32.ne", item, count);
  });

  const sumOfLanes = ["0", "1", "2", "3"]
    .map((lane): Expression => ["i32x4.extract_lane", lane, digest])
    .reduce((sum, lane) => op("i32.add", sum, lane));
  code.emit(
    store("i32", 0, 4 * TOTALS.changes, op("i32.wrap_i64", changes)),
    store("i32", 0, 4 * TOTALS.births, op("i32.wrap_i64", births)),
    store("i32", 0, 4 * TOTALS.digest, sumOfLanes),
  );
}

/** A tile that has changed wakes itself, and its neighbours at the edges where it has. */
function noteChanges(code: Procedure, layout: AshLayout, count: Expression): void {
  const awake = new TileSetCode(code, layout.awake, 0);
  const others = [layout.touched, layout.onSeams].map((place) => new TileSetCode(code, place));
  const report = code.variable("i32", 0);
  code.repeat(() => {
    const tile = code.variable("i32", load("i32", report, layout.reports));
    const where = code.variable("i32", load("i32", report, layout.reports + 4));
    const changed = (edge: keyof typeof CHANGED): Expression =>
      op("i32.and", op("i32.shr_u", where, CHANGED[edge]), 1);
    for (const set of others) set.addIf(changed("anywhere"), tile);
    for (const [down, row] of (["north", "anywhere", "south"] as const).entries()) {
      for (const [across, column] of (["west", "anywhere", "east"] as const).entries()) {
        awake.addIf(
          code.variable("i32", op("i32.and", changed(row), changed(column))),
          code.variable("i32", op("i32.add", tile, (down - 1) * layout.columns + across - 1)),
        );
      }
    }
    code.add(report, 8);
    return op("i32.ne", report, op("i32.shl", count, 3));
  });
  for (const set of [awake, ...others]) set.close();
}

/** The even and the odd rows that follow the phase at `source`. */
function nextRows(
  code: Procedure,
  rule: Rule,
  { columns }: AshLayout,
  source: Expression,
): Expression[] {
  const circuit = circuitFor(rule);
  // An offset cannot be negative.
  const northWest = code.variable("i32", op("i32.sub", source, (columns + 1) * TILE_BYTES));
  const rows = (across: number, down: number, half: number): Expression =>
    load("v128", northWest, ((down + 1) * columns + across + 1) * TILE_BYTES + half);
  const summarise = (rowsAt: (across: number) => Expression): RowSummary => {
    const centre = code.variable("v128", rowsAt(0));
    const west = op("v128.or", op("i16x8.shl", centre, 1), op("i16x8.shr_u", rowsAt(-1), 15));
    const east = op("v128.or", op("i16x8.shr_u", centre, 1), op("i16x8.shl", rowsAt(1), 15));
    const [westward, eastward] = [west, east].map((cells) => code.variable("v128", cells));
    return circuit.summarise(code, westward!, centre, eastward!);
  };
  const [evens, odds] = HALVES;
  const even = summarise((across) => rows(across, 0, evens));
  const odd = summarise((across) => rows(across, 0, odds));
  const above = summarise((across) => rowsFrom(7, rows(across, -1, odds), rows(across, 0, odds)));
  const nextEven = code.variable("v128", circuit.next(code, above, even, odd));
  code.fence(northWest);
  const below = summarise((across) => rowsFrom(1, rows(across, 0, evens), rows(across, 1, evens)));
  return [nextEven, circuit.next(code, even, odd, below)];
}

/** Eight of the sixteen rows of two vectors. */
function rowsFrom(first: number, upper: Expression, lower: Expression): Expression {
  const bytes = Array.from({ length: VECTOR_BYTES }, (_, i) => `${2 * first + i}`);
  return ["i8x16.shuffle", ...bytes, upper, lower];
}

function whereChanged(code: Procedure, even: Expression, odd: Expression): Expression {
  const both = code.variable("v128", op("v128.or", even, odd));
  const tests: [number, Expression][] = [
    [CHANGED.west, op("i16x8.bitmask", op("i16x8.shl", both, 15))],
    [CHANGED.east, op("i16x8.bitmask", both)],
    [CHANGED.north, ["i16x8.extract_lane_u", "0", even]],
    [CHANGED.south, ["i16x8.extract_lane_u", "7", odd]],
    [CHANGED.anywhere, op("v128.any_true", both)],
  ];
  return tests
    .map(([bit, test]) => op("i32.shl", op("i32.ne", test, 0), bit))
    .reduce((bits, bit) => op("i32.or", bits, bit));
}
