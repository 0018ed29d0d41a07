/**
 * A grid whose whole state is one word, with cell (x, y) as bit y * width + x.
 *
 * The cells are cut into groups that depend on at most fifteen cells each, and a table gives a
 * group's next state from those. To pick them out, each third of the state is looked up in turn.
 *
 * The kernel steps until a state repeats. To notice that, it keeps for each hash of a state the
 * last generation that had it.
 */
import { forEachStretch, lowestBit, type Start, type StretchVisitor } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { neighbourBit, type TwoStateRule } from "../../core/rule.js";
import { cellAt } from "../../core/seams.js";
import {
  type Expression,
  load,
  loadByte,
  op,
  Procedure,
  store,
  storeByte,
} from "../kernels/code.js";
import { MemoryPlan } from "../kernels/memory-plan.js";
import { instantiate } from "../kernels/wasm.js";
import type { TinyEngine } from "../tiny-engine.js";

export const TINY_CELLS = 32;
const INDEX_BITS = 15;
const MOST_CELLS_IN_GROUP = 8;
/** A generation must fit a byte. */
const GENERATIONS = 256;
const HASH_BITS = 12;

/** Addresses. What `LAST_SEEN` holds may be of an earlier run. */
const STATES = 0;
const POPULATIONS = 4 * GENERATIONS;
const LAST_SEEN = 2 * POPULATIONS;

export class TinyGrid implements TinyEngine {
  readonly states: Int32Array;
  readonly populations: Int32Array;
  private readonly kernel: (state: number) => number;
  private loaded = 0;

  constructor(
    rule: TwoStateRule,
    private readonly grid: BoundedGrid,
  ) {
    const plan = new MemoryPlan(LAST_SEEN + 2 ** HASH_BITS);
    const third = Math.ceil((grid.width * grid.height) / 3);
    const tables = cutIntoGroups(grid).map((group) => ({
      first: group.first,
      picks: [0, 1, 2].map((i) => plan.table(picksOf(group, i * third, third))),
      next: plan.table(new Int32Array(nextStatesOf(group, rule).buffer)),
    }));
    const memory = plan.createMemory();
    this.states = new Int32Array(memory.buffer, STATES, GENERATIONS);
    this.populations = new Int32Array(memory.buffer, POPULATIONS, GENERATIONS);
    this.kernel = instantiate(memory, runFunction(tables, third));
  }

  runToRepeat(start: Start): number {
    this.loaded = 0;
    forEachStretch(start, this.addStretch);
    return this.kernel(this.loaded);
  }

  private readonly addStretch: StretchVisitor = (x, y, bits) => {
    this.loaded |= bits << (y * this.grid.width + x);
  };
}

/** A group's first cell, and the addresses of its tables. */
interface Tables {
  readonly first: number;
  readonly picks: readonly number[];
  readonly next: number;
}

function runFunction(tables: readonly Tables[], third: number): Expression {
  const code = new Procedure("run", 1);
  const state = code.parameter(0);
  const generation = code.variable("i32", -1);
  const either = (a: Expression, b: Expression): Expression => op("i32.or", a, b);
  code.repeat(() => {
    code.add(generation, 1);
    const hash = code.variable(
      "i32",
      op("i32.shr_u", op("i32.mul", state, 0x9e3779b1), 32 - HASH_BITS),
    );
    const earlier = code.variable("i32", loadByte(hash, LAST_SEEN));
    const isOther = op("i32.ne", load("i32", op("i32.shl", earlier, 2), STATES), state);
    const isNew = code.variable("i32", either(isOther, op("i32.ge_u", earlier, generation)));
    code.emit(storeByte(hash, LAST_SEEN, generation));
    code.emit(store("i32", op("i32.shl", generation, 2), STATES, state));
    code.emit(store("i32", op("i32.shl", generation, 2), POPULATIONS, op("i32.popcnt", state)));

    const thirds = [0, 1, 2].map((i) => {
      const bits = op("i32.and", op("i32.shr_u", state, i * third), 2 ** third - 1);
      return code.variable("i32", op("i32.shl", bits, 2));
    });
    const groups = tables.map(({ first, picks, next }) => {
      const index = picks.map((table, i) => load("i32", thirds[i]!, table)).reduce(either);
      return op("i32.shl", loadByte(index, next), first);
    });
    code.assign(state, groups.reduce(either));
    code.when(op("i32.eqz", isNew), () => code.emit(op("return", generation)));
    return op("i32.ne", generation, GENERATIONS - 1);
  });
  return code.finish(["i32.const", "0"]);
}

interface Group {
  readonly first: number;
  /** The cells that it depends on. */
  inputs: number[];
  /** For each of its cells, the bits of the rule's index that each cell around fills. */
  readonly neighbourhoods: Map<number, number>[];
}

function cutIntoGroups(grid: BoundedGrid): Group[] {
  const groups: Group[] = [];
  for (let cell = 0; cell < grid.width * grid.height; cell++) {
    const neighbours = neighboursOf(grid, cell % grid.width, Math.floor(cell / grid.width));
    const group = groups.at(-1);
    const inputs = [...new Set([...(group?.inputs ?? []), ...neighbours.keys()])];
    if (group && inputs.length <= INDEX_BITS && group.neighbourhoods.length < MOST_CELLS_IN_GROUP) {
      group.inputs = inputs;
      group.neighbourhoods.push(neighbours);
    } else {
      groups.push({ first: cell, inputs: [...neighbours.keys()], neighbourhoods: [neighbours] });
    }
  }
  return groups;
}

function neighboursOf(grid: BoundedGrid, x: number, y: number): Map<number, number> {
  const bits = new Map<number, number>();
  for (const dy of [-1, 0, 1]) {
    for (const dx of [-1, 0, 1]) {
      const at = cellAt(grid, x + dx, y + dy);
      if (!at) continue;
      const cell = at[1] * grid.width + at[0];
      bits.set(cell, (bits.get(cell) ?? 0) | neighbourBit(dx, dy));
    }
  }
  return bits;
}

/** For each value of `count` cells from `first` on, their part of the group's index. */
function picksOf({ inputs }: Group, first: number, count: number): Int32Array {
  return Int32Array.from({ length: 2 ** count }, (_, value) =>
    inputs.reduce((index, cell, i) => index | ((((value << first) >>> cell) & 1) << i), 0),
  );
}

function nextStatesOf({ inputs, neighbourhoods }: Group, { table }: TwoStateRule): Uint8Array {
  const next = new Uint8Array(2 ** INDEX_BITS);
  for (const [place, neighbours] of neighbourhoods.entries()) {
    const bits = inputs.map((cell) => neighbours.get(cell) ?? 0);
    const seen = new Uint16Array(2 ** inputs.length);
    for (let index = 0; index < seen.length; index++) {
      if (index > 0) seen[index] = seen[index & (index - 1)]! | bits[lowestBit(index)]!;
      next[index]! |= table[seen[index]!]! << place;
    }
  }
  return next;
}
