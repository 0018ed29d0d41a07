import type { Rule3x3 } from "../../core/rule.js";
import { stepRules } from "../../core/rule-background.js";
import type { RowSummary, Wire } from "../kernels/circuit.js";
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
  ZERO,
} from "../kernels/wasm.js";
import { type PlaneCircuit, planeCircuit } from "./circuit.js";
import {
  BLANK,
  direction,
  END,
  FRAME_VECTORS,
  INSIDE_OF_WORD,
  RIM,
  rowWord,
  TILE,
  TILE_SIDE,
  TILE_WORDS,
} from "./tile-layout.js";

export interface PlaneKernel {
  readonly memory: WebAssembly.Memory;
  /**
   * Updates the awake tiles, of which there must be some, up to `most` times. It stops sooner if a
   * tile is made, the plane falls asleep, or its population is `watched`. It gives the number of
   * generations before the last update, whose populations follow the blank tile.
   */
  stride(most: number, watched: number): number;
}

/**
 * Gives the tile that is to lie in the given direction of `tile`, linked to those around it. The
 * stride has `passed` so many generations.
 */
export type TileSource = (tile: number, direction: number, passed: number) => number;

/** Emits the code that takes a tile through two generations, in one kind of rule. */
export interface TileSteps {
  readonly tileWords: number;
  /** Fills the odd frame from the even ones around, and steps it. */
  toOdd(code: Procedure, circuit: PlaneCircuit, tile: TileCode): void;
  /** Notes for each vector which cells differ from two generations before. */
  toEven(code: Procedure, circuit: PlaneCircuit, tile: TileCode, noteChanges: Put): void;
}

/** Takes vector j of a frame. */
export type Put = (j: number, cells: Wire) => void;

export const TWO_STATES: TileSteps = {
  tileWords: TILE_WORDS,
  toOdd(code, circuit, tile) {
    fillFrame(code, tile, 0);
    stepFrame(code, circuit, tile, TILE.odd, (j, next) => tile.setVector(TILE.odd, j, next));
  },
  toEven(code, circuit, tile, noteChanges) {
    stepFrame(code, circuit, tile, TILE.odd, (j, next) => {
      const inside = code.variable("v128", op("v128.and", next, lanes(insideOf(j))));
      noteChanges(j, op("v128.xor", inside, tile.vector(TILE.even, j)));
      tile.setVector(TILE.even, j, inside);
    });
  },
};

const modules = new WeakMap<Rule3x3, WebAssembly.Module>();

export function planeKernel(rule: Rule3x3, steps: TileSteps, newTile: TileSource): PlaneKernel {
  const module = modules.get(rule) ?? generate(rule, steps);
  modules.set(rule, module);
  return new WebAssembly.Instance(module, { plane: { newTile } }).exports as unknown as PlaneKernel;
}

/** Emits code that reads and writes the words of one tile. */
export class TileCode {
  readonly address: Expression;

  constructor(
    private readonly code: Procedure,
    readonly index: Operand,
  ) {
    this.address = code.variable("i32", op("i32.shl", index, 2));
  }

  get(word: number): Expression {
    return load("i32", this.address, 4 * word);
  }

  set(word: number, value: Operand): void {
    this.code.emit(store("i32", this.address, 4 * word, value));
  }

  vector(frame: number, j: number): Wire {
    return load("v128", this.address, 4 * frame + j * VECTOR_BYTES);
  }

  setVector(frame: number, j: number, value: Wire): void {
    this.code.emit(store("v128", this.address, 4 * frame + j * VECTOR_BYTES, value));
  }

  neighbour(dx: number, dy: number): TileCode {
    if (dx === 0 && dy === 0) return this;
    return new TileCode(this.code, this.get(TILE.links + direction(dx, dy)));
  }
}

export const VECTORS: readonly number[] = Array.from({ length: FRAME_VECTORS }, (_, j) => j);
/** The mask of each of vector j's four rows. */
export const insideOf = (j: number): number[] => [...INSIDE_OF_WORD.subarray(4 * j, 4 * j + 4)];

function generate(rule: Rule3x3, steps: TileSteps): WebAssembly.Module {
  const code = new Procedure("stride", 2);
  const [most, watched] = [code.parameter(0), code.parameter(1)];
  const plane = new TileCode(code, BLANK);
  const passed = code.variable("i32", -2);
  const makeTile: TileMaker = (tile, way) => {
    // A new tile makes this update the stride's last.
    code.assign(most, 0);
    return ["call", "$newTile", tile.index as Expression, way, passed];
  };
  plane.set(TILE.updates, 0);
  code.repeat(() => {
    code.add(passed, 2);
    const updateBy = (first: Rule3x3, second: Rule3x3) => (): void =>
      update(code, [planeCircuit(code, first), planeCircuit(code, second)], steps, makeTile);
    const [even, odd] = stepRules(rule);
    if (even === odd) updateBy(even, odd)();
    else code.either(plane.get(TILE.startsOdd), updateBy(odd, even), updateBy(even, odd));
    const populations = [TILE.oddPopulation, TILE.evenPopulation].map((field, i) => {
      const population = code.variable("i32", plane.get(field));
      new TileCode(code, passed).set(steps.tileWords + i, population);
      return population;
    });
    code.add(most, -1);
    return [
      op("i32.gt_s", most, 0),
      op("i32.ne", plane.get(TILE.nextAwake), END),
      ...populations.map((population) => op("i32.ne", population, watched)),
    ].reduce((a, b) => op("i32.and", a, b));
  });

  const signature = [
    ["param", "i32", "i32", "i32"],
    ["result", "i32"],
  ];
  const newTile = ["import", '"plane"', '"newTile"', ["func", "$newTile", ...signature]];
  return assemble(newTile, code.finish(passed));
}

type TileMaker = (tile: TileCode, way: Expression) => Expression;

/**
 * Every frame is filled before any even frame changes, so the order of the tiles does not matter.
 */
function update(
  code: Procedure,
  [toOdd, toEven]: readonly [PlaneCircuit, PlaneCircuit],
  steps: TileSteps,
  make: TileMaker,
): void {
  const plane = new TileCode(code, BLANK);
  const first = code.variable("i32", plane.get(TILE.nextAwake));
  const forEachTile = (build: (tile: TileCode) => void): void => {
    const index = code.variable("i32", first);
    code.repeat(() => {
      const tile = new TileCode(code, index);
      build(tile);
      code.assign(index, tile.get(TILE.nextBusy));
      return op("i32.ne", index, END);
    });
  };

  forEachTile((tile) => {
    tile.set(TILE.nextBusy, tile.get(TILE.nextAwake));
    tile.set(TILE.nextAwake, 0);
    plane.set(TILE.updates, op("i32.add", plane.get(TILE.updates), 1));
    steps.toOdd(code, toOdd, tile);
  });
  forEachTile((tile) => {
    recount(code, plane, tile, TILE.odd, TILE.oddPopulation);
    const directions = directionsOf(code, stepToEven(code, toEven, tile, steps));
    const gain = recount(code, plane, tile, TILE.even, TILE.evenPopulation);
    const longer = op("select", op("i32.add", tile.get(TILE.gliding), 1), 0, directions);
    tile.set(TILE.gliding, op("select", 0, longer, gain));
    tile.set(TILE.changes, directions);
  });
  const awake = code.variable("i32", END);
  forEachTile((tile) => wakeAround(code, tile, awake, make));
  plane.set(TILE.nextAwake, awake);
}

/**
 * Copies the even frame, with a rim from the tiles around, into the odd one, both `layer` words on.
 */
export function fillFrame(code: Procedure, tile: TileCode, layer: number): void {
  const [north, level, south] = [-1, 0, 1].map((dy) =>
    [-1, 0, 1].map((dx) => tile.neighbour(dx, dy)),
  );
  // Rims are clear, so a whole shifted row of a neighbour brings just its two nearest cells.
  const joined = ([west, middle, east]: Expression[], shape: string, bits: string): Expression => {
    const westRim = op(`${shape}.shr_u`, west!, TILE_SIDE);
    const eastRim = op(`${shape}.shl`, east!, TILE_SIDE);
    return op(`${bits}.or`, middle!, op(`${bits}.or`, westRim, eastRim));
  };
  const withRow = (rows: Wire, lane: number, tiles: TileCode[], y: number): Wire => {
    const words = tiles.map((each) => each.get(layer + TILE.even + rowWord(y)));
    return ["i32x4.replace_lane", `${lane}`, rows, joined(words, "i32", "i32")];
  };
  for (const j of VECTORS) {
    const vectors = level!.map((each) => each.vector(layer + TILE.even, j));
    let rows = joined(vectors, "i32x4", "v128");
    if (j < RIM) rows = withRow(rows, 0, north!, j + TILE_SIDE);
    if (j >= FRAME_VECTORS - RIM) rows = withRow(rows, 3, south!, 24 + j - TILE_SIDE);
    tile.setVector(layer + TILE.odd, j, rows);
    if (j % 2 === 1) code.fence(tile.address);
  }
}

/** One generation of a frame. `put` may write over the vector that it is given the next of. */
export function stepFrame(
  code: Procedure,
  circuit: PlaneCircuit,
  tile: TileCode,
  frame: number,
  put: Put,
): void {
  const summarise = (j: number): RowSummary =>
    circuit.summarise(code.variable("v128", tile.vector(frame, j)));
  const rotate = (row: RowSummary, picks: number[]): RowSummary =>
    row.map((wire) => shuffle(wire, wire, picks));
  const [top, bottom] = [summarise(0), summarise(FRAME_VECTORS - 1)];
  let [above, upper] = [rotate(bottom, [3, 0, 1, 2]), top];
  for (let j = 0; j < FRAME_VECTORS; j += 2) {
    const isLast = j === FRAME_VECTORS - 2;
    const lower = isLast ? bottom : summarise(j + 1);
    const [stepUpper, stepLower] = circuit.pair(upper, lower);
    put(j, stepUpper(above));
    const below = isLast ? rotate(top, [1, 2, 3, 0]) : summarise(j + 2);
    put(j + 1, stepLower(below));
    code.fence(tile.address);
    [above, upper] = [lower, below];
  }
}

/**
 * Gives the columns that changed: in the top two rows (lane 0), in any row (lane 1), and in the
 * bottom two (lane 2).
 */
function stepToEven(
  code: Procedure,
  circuit: PlaneCircuit,
  tile: TileCode,
  steps: TileSteps,
): Wire {
  const union = (a: Wire | undefined, b: Wire): Wire =>
    code.variable("v128", a ? op("v128.or", a, b) : b);
  const pairs: Wire[] = [];
  let all: Wire | undefined;
  steps.toEven(code, circuit, tile, (j, changes) => {
    pairs[j >> 1] = union(pairs[j >> 1], changes);
    if (j % 2 === 1) all = union(all, pairs[j >> 1]!);
  });
  const halves = union(all, shuffle(all!, all!, [2, 3, 0, 1]));
  const any = union(halves, shuffle(halves, halves, [1, 0, 3, 2]));
  // Rows 2 and 3 are lane 0 of the second pair; rows 28 and 29 are lane 3 of the third.
  const edges = shuffle(pairs[1]!, pairs[2]!, [0, 0, 7, 7]);
  return code.variable("v128", shuffle(edges, any, [0, 5, 2, 7]));
}

/** One bit for each direction in which a tile's frame holds a changed cell. */
function directionsOf(code: Procedure, changes: Wire): Expression {
  // The rim is clear, so each shift keeps just the two columns that a neighbour sees.
  const [west, east] = ["i32x4.shl", "i32x4.shr_u"].map((shift) => op(shift, changes, TILE_SIDE));
  // Narrowing saturates, so a lane that is not zero becomes a byte that is not.
  const narrowed = (a: Wire, b: Wire): Wire => op("i16x8.narrow_i32x4_s", a, b);
  const sides = op("i8x16.narrow_i16x8_s", narrowed(west!, changes), narrowed(east!, east!));
  const bytes = code.variable("v128", sides);
  // The first three bytes of each side, in the order of `direction`.
  const picks = [0, 1, 2, 4, 5, 6, 8, 9, 10, 0, 0, 0, 0, 0, 0, 0].map(String);
  const ways: Wire = ["i8x16.shuffle", ...picks, bytes, bytes];
  const unchanged = op("i8x16.bitmask", op("i8x16.eq", ways, ZERO));
  return code.variable("i32", op("i32.and", op("i32.xor", unchanged, -1), 2 ** 9 - 1));
}

/** Counts a frame, for the tile and for the plane's total; gives the gain in population. */
function recount(
  code: Procedure,
  plane: TileCode,
  tile: TileCode,
  frame: number,
  field: number,
): Expression {
  const counts = VECTORS.flatMap((j) =>
    [0, 2].map((lane) => {
      const rows = load("i64", tile.address, 4 * (frame + 4 * j + lane));
      if (frame === TILE.even) return op("i64.popcnt", rows);
      const [low, high] = insideOf(j).slice(lane).map(BigInt);
      return op("i64.popcnt", op("i64.and", rows, ["i64.const", `${low! | (high! << 32n)}`]));
    }),
  );
  const total = op(
    "i32.wrap_i64",
    counts.reduce((a, b) => op("i64.add", a, b)),
  );
  const population = code.variable("i32", total);
  const gain = code.variable("i32", op("i32.sub", population, tile.get(field)));
  plane.set(field, op("i32.add", plane.get(field), gain));
  tile.set(field, population);
  return gain;
}

/** Puts every tile whose frame holds a changed cell on the list `awake`, unless it is there. */
function wakeAround(code: Procedure, tile: TileCode, awake: Expression, make: TileMaker): void {
  const directions = code.variable("i32", tile.get(TILE.changes));
  code.when(directions, () =>
    code.repeat(() => {
      const way = code.variable("i32", op("i32.ctz", directions));
      const link = op("i32.add", tile.address, op("i32.shl", way, 2));
      const index = code.variable("i32", load("i32", link, 4 * TILE.links));
      code.when(op("i32.eq", index, BLANK), () => code.assign(index, make(tile, way)));
      const neighbour = new TileCode(code, index);
      const listed = code.variable("i32", neighbour.get(TILE.nextAwake));
      neighbour.set(TILE.nextAwake, op("select", listed, awake, listed));
      code.assign(awake, op("select", awake, index, listed));
      code.assign(directions, op("i32.and", directions, op("i32.sub", directions, 1)));
      return directions;
    }),
  );
}
