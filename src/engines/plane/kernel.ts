/** Generates the update of the plane's awake tiles. See tile-layout.ts. */
import type { Rule3x3 } from "../../core/rule.js";
import { stepRules } from "../../core/rule-background.js";
import { BitCounter } from "../kernels/bit-counter.js";
import type { Circuit, RowSummary, Wire } from "../kernels/circuit.js";
import {
  type Expression,
  lanes,
  load,
  type Operand,
  op,
  type Procedure,
  shuffle,
  store,
} from "../kernels/code.js";
import { RULE_BYTES } from "../kernels/general-circuit.js";
import { type Kernel, Kernels } from "../kernels/kernel.js";
import { RowVectors } from "../kernels/row-vectors.js";
import { type PlaneCircuit, planeCircuit } from "./circuit.js";
import {
  BLANK,
  direction,
  END,
  FRAME_SIDE,
  INSIDE_OF_WORD,
  LONGEST_STRIDE,
  RIM,
  rowWord,
  SELF,
  TILE,
  TILE_SIDE,
  TILE_WORDS,
} from "./tile-layout.js";

/** Emits the code that takes a tile through two generations, in rules of one number of states. */
export interface TileSteps {
  readonly tileWords: number;
  /** Fills the odd frame from the even ones around, and steps it. */
  toOdd(circuit: PlaneCircuit, tile: TileCode): void;
  /** Notes for each vector which cells differ from two generations before. */
  toEven(circuit: PlaneCircuit, tile: TileCode, noteChanges: Put): void;
}

/** Takes vector j of a frame. */
export type Put = (j: number, cells: Wire) => void;

export const TWO_STATES: TileSteps = {
  tileWords: TILE_WORDS,
  toOdd(circuit, tile) {
    fillFrame(tile, 0);
    stepFrame(circuit, tile, TILE.odd, (j, next) => tile.setVector(TILE.odd, j, next));
  },
  toEven(circuit, tile, noteChanges) {
    stepFrame(circuit, tile, TILE.odd, (j, next) => {
      const inside = tile.code.wire(op("v128.and", next, tile.inside(j)));
      noteChanges(j, op("v128.xor", inside, tile.vector(TILE.even, j)));
      tile.setVector(TILE.even, j, inside);
    });
  },
};

/** The word after the blank tile, a stride's populations, and the room for two rules. */
export function firstTileOf({ tileWords }: TileSteps): number {
  return tileWords + LONGEST_STRIDE + (2 * RULE_BYTES) / 4;
}

const kernelsByStates: Kernels[] = [];
const kernelByRule = new WeakMap<Rule3x3, Kernel>();

/** The kernel of `TileStore.stride`, which all the planes of a rule share. */
export function planeKernel(rule: Rule3x3, steps: TileSteps): Kernel {
  kernelsByStates[rule.states] ??= new Kernels(
    4 * (steps.tileWords + LONGEST_STRIDE),
    (code, circuits) => stride(code, circuits, steps),
  );
  if (!kernelByRule.has(rule))
    kernelByRule.set(rule, kernelsByStates[rule.states]!.create([...new Set(stepRules(rule))]));
  return kernelByRule.get(rule)!;
}

/** Emits code that reads and writes the words of one tile. */
export class TileCode {
  readonly address: Expression;
  readonly rows: RowVectors;

  constructor(
    readonly code: Procedure,
    index: Operand,
  ) {
    this.address = code.variable("i32", op("i32.shl", index, 2));
    this.rows = new RowVectors(code, FRAME_SIDE);
  }

  get(word: number): Expression {
    return load("i32", this.address, 4 * word);
  }

  set(word: number, value: Operand): void {
    this.code.emit(store("i32", this.address, 4 * word, value));
  }

  vector(frame: number, j: number): Wire {
    return load(this.code.vector, this.address, 4 * frame + this.rows.offset(j));
  }

  setVector(frame: number, j: number, value: Wire): void {
    this.code.emit(store(this.code.vector, this.address, 4 * frame + this.rows.offset(j), value));
  }

  /** The bits of vector j that are not rim. */
  inside(j: number): Wire {
    return lanes(insideOf(this.rows, j));
  }

  neighbour(dx: number, dy: number): TileCode {
    if (dx === 0 && dy === 0) return this;
    return new TileCode(this.code, this.get(TILE.links + direction(dx, dy)));
  }
}

const insideOf = (rows: RowVectors, j: number): number[] =>
  rows.rowsOf(j).map((y) => INSIDE_OF_WORD[rowWord(y)]!);

/** If the background flashes, there is a circuit for even generations and one for odd. */
function stride(code: Procedure, [even, odd]: readonly Circuit[], steps: TileSteps): Expression {
  const [most, watched] = [code.parameter(0), code.parameter(1)];
  const plane = new TileCode(code, BLANK);
  const passed = code.variable("i32", -2);
  plane.set(TILE.updates, 0);
  plane.set(TILE.woken, 0);
  code.repeat(() => {
    code.add(passed, 2);
    const updateBy = (first: Circuit, second: Circuit) => (): void =>
      update(plane, planeCircuit(code, first), planeCircuit(code, second), steps);
    if (odd) code.either(plane.get(TILE.startsOdd), updateBy(odd, even!), updateBy(even!, odd));
    else updateBy(even!, even!)();
    const populations = [TILE.oddPopulation, TILE.evenPopulation].map((field, i) => {
      const population = code.variable("i32", plane.get(field));
      new TileCode(code, passed).set(steps.tileWords + i, population);
      return population;
    });
    code.add(most, -1);
    return [
      op("i32.gt_s", most, 0),
      op("i32.eqz", plane.get(TILE.woken)),
      op("i32.ne", plane.get(TILE.nextAwake), END),
      ...populations.map((population) => op("i32.ne", population, watched)),
    ].reduce((a, b) => op("i32.and", a, b));
  });
  return passed;
}

/**
 * Every frame is filled before any even frame changes, so the order of the tiles does not matter.
 */
function update(
  plane: TileCode,
  toOdd: PlaneCircuit,
  toEven: PlaneCircuit,
  steps: TileSteps,
): void {
  const { code } = plane;
  const first = code.variable("i32", plane.get(TILE.nextAwake));
  plane.set(TILE.nextBusy, first);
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
    steps.toOdd(toOdd, tile);
  });
  forEachTile((tile) => {
    // The integer units are busy with the lists here, so even 8 lanes count in vectors.
    const counter = new BitCounter(code, code.lanes > 4);
    countFrame(counter, tile, TILE.odd);
    counter.shiftLeft(16);
    const directions = stepToEven(toEven, tile, steps);
    countFrame(counter, tile, TILE.even);
    const counts = code.variable("i32", counter.total());
    setPopulation(plane, tile, TILE.oddPopulation, op("i32.shr_u", counts, 16));
    const gain = setPopulation(plane, tile, TILE.evenPopulation, op("i32.and", counts, 0xffff));
    const glides = op("i32.and", op("i32.shr_u", directions, SELF), op("i32.eqz", gain));
    tile.set(TILE.gliding, op("i32.mul", op("i32.add", tile.get(TILE.gliding), 1), glides));
    tile.set(TILE.changes, directions);
  });
  const awake = code.variable("i32", END);
  forEachTile((tile) => wakeAround(tile, awake));
  plane.set(TILE.nextAwake, awake);
}

/**
 * Copies the even frame, with a rim from the tiles around, into the odd one, both `layer` words on.
 */
export function fillFrame(tile: TileCode, layer: number): void {
  const { code, rows } = tile;
  const [north, level, south] = [-1, 0, 1].map((dy) =>
    [-1, 0, 1].map((dx) => tile.neighbour(dx, dy)),
  );
  // Rims are clear, so a whole shifted row of a neighbour brings just its two nearest cells.
  const joined = ([west, middle, east]: Expression[], shape: string, bits: string): Expression => {
    const westRim = op(`${shape}.shr_u`, west!, TILE_SIDE);
    const eastRim = op(`${shape}.shl`, east!, TILE_SIDE);
    return op(`${bits}.or`, middle!, op(`${bits}.or`, westRim, eastRim));
  };
  for (const j of rows.vectors) {
    const vectors = level!.map((each) => each.vector(layer + TILE.even, j));
    let filled = joined(vectors, "i32x4", "v128");
    for (const [lane, y] of rows.rowsOf(j).entries()) {
      if (y >= RIM && y < RIM + TILE_SIDE) continue;
      const [tiles, theirs] = y < RIM ? [north!, y + TILE_SIDE] : [south!, y - TILE_SIDE];
      const words = tiles.map((each) => each.get(layer + TILE.even + rowWord(theirs)));
      filled = ["i32x4.replace_lane", `${lane}`, filled, joined(words, "i32", "i32")];
    }
    tile.setVector(layer + TILE.odd, j, filled);
    if (j % 2 === 1) code.fence(tile.address);
  }
}

/** One generation of a frame. `put` may write over the vector that it is given the next of. */
export function stepFrame(circuit: PlaneCircuit, tile: TileCode, frame: number, put: Put): void {
  const { code, rows } = tile;
  const summarise = (j: number): RowSummary => circuit.summarise(code.wire(tile.vector(frame, j)));
  const [top, bottom] = [summarise(0), summarise(rows.last)];
  let [above, upper]: [RowSummary, RowSummary] = [
    bottom.map((wire) => rows.above(wire, wire)),
    top,
  ];
  for (let j = 0; j < rows.last; j += 2) {
    const isLast = j + 1 === rows.last;
    const lower = isLast ? bottom : summarise(j + 1);
    const [stepUpper, stepLower] = circuit.pair(upper, lower);
    put(j, stepUpper(above));
    const below = isLast ? top.map((wire) => rows.below(wire, wire)) : summarise(j + 2);
    put(j + 1, stepLower(below));
    code.fence(tile.address);
    [above, upper] = [lower, below];
  }
}

/** Gives one bit for each direction in which a tile's frame holds a changed cell. */
function stepToEven(circuit: PlaneCircuit, tile: TileCode, steps: TileSteps): Expression {
  const { code, rows } = tile;
  const union = (a: Wire | undefined, b: Wire): Wire => code.wire(a ? op("v128.or", a, b) : b);
  const pairs: Wire[] = [];
  let all: Wire | undefined;
  steps.toEven(circuit, tile, (j, changes) => {
    pairs[j >> 1] = union(pairs[j >> 1], changes);
    if (j % 2 === 1) all = union(all, pairs[j >> 1]!);
  });
  // The columns that changed: in the top two rows (lane 0), in any row (1), and in the bottom two (2).
  const any = code.combineLanes("v128.or", all!);
  const padded = (...picks: number[]): number[] => [
    ...picks,
    ...Array(code.lanes - picks.length).fill(0),
  ];
  const [top, bottom] = [RIM, TILE_SIDE].map((y) => pairs[rows.vectorOf(y) >> 1]!);
  const edges = shuffle(
    top!,
    bottom!,
    padded(rows.laneOf(RIM), code.lanes + rows.laneOf(TILE_SIDE)),
  );
  const changes = code.wire(shuffle(edges, any, padded(0, code.lanes + 1, 1)));
  // The rim is clear, so each shift keeps just the two columns that a neighbour sees.
  const unchanged = [
    op("i32x4.shl", changes, TILE_SIDE),
    changes,
    op("i32x4.shr_u", changes, TILE_SIDE),
  ]
    .map((side, i) => op("i32.shl", op("i32.and", code.zeroLanes(side), 7), direction(i - 1, -1)))
    .reduce((a, b) => op("i32.or", a, b));
  return code.variable("i32", op("i32.xor", unchanged, 2 ** 9 - 1));
}

function countFrame(counter: BitCounter, { address, rows }: TileCode, frame: number): void {
  for (const j of rows.vectors) {
    const mask = frame === TILE.odd ? insideOf(rows, j) : undefined;
    counter.add(address, 4 * frame + rows.offset(j), mask);
  }
}

/** Sets a population of the tile and updates the plane's. Gives the gain. */
function setPopulation(
  plane: TileCode,
  tile: TileCode,
  field: number,
  count: Expression,
): Expression {
  const population = tile.code.variable("i32", count);
  const gain = tile.code.variable("i32", op("i32.sub", population, tile.get(field)));
  plane.set(field, op("i32.add", plane.get(field), gain));
  tile.set(field, population);
  return gain;
}

/**
 * Puts every tile whose frame holds a changed cell on the list `awake`, unless it is there. The
 * blank tile, which stands for a missing one, is only marked: its `nextAwake` is never 0.
 */
function wakeAround(tile: TileCode, awake: Expression): void {
  const { code } = tile;
  const directions = code.variable("i32", tile.get(TILE.changes));
  code.while(directions, () => {
    const link = op("i32.add", tile.address, op("i32.shl", op("i32.ctz", directions), 2));
    const index = code.variable("i32", load("i32", link, 4 * TILE.links));
    const neighbour = new TileCode(code, index);
    neighbour.set(TILE.woken, 1);
    const listed = code.variable("i32", neighbour.get(TILE.nextAwake));
    neighbour.set(TILE.nextAwake, op("select", listed, awake, listed));
    code.assign(awake, op("select", awake, index, listed));
    code.assign(directions, op("i32.and", directions, op("i32.sub", directions, 1)));
  });
}
