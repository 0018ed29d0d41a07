/** Generates the step of every cell of a grid, with the grid's sizes as constants. */
import type { Chances } from "../../../core/setting.js";
import { BitCounter } from "../../kernels/bit-counter.js";
import type { Circuit, RowSummary, Wire } from "../../kernels/circuit.js";
import {
  type Expression,
  i64,
  load,
  op,
  Procedure,
  shuffle,
  store,
  VECTOR_BYTES,
} from "../../kernels/code.js";
import { MemoryPlan } from "../../kernels/memory-plan.js";
import { RandomUpdates } from "../random-updates.js";
import type { Step, StepperDesign } from "../stepper.js";
import { Ghosts } from "./ghosts.js";
import { AT_REST, type BoundedLayout, LANES } from "./layout.js";

export interface DenseDesign extends StepperDesign {
  readonly random: RandomUpdates | undefined;
}

/** Describes a state with several layers of bits, of which only the first counts for neighbours. */
export interface Layers {
  readonly count: number;
  /** The layer whose bits are the population. */
  readonly live: number;
  /** Steps the further layers of one vector, given the first and what the circuit makes of it. */
  step(
    code: Procedure,
    vector: { source: Expression; target: Expression; offset: number },
    cells: Wire,
    next: Wire,
  ): Wire;
}

/** A step writes ghosts into the spare cells of the state that it reads. */
export function denseDesign(
  layout: BoundedLayout,
  chances: Chances | undefined,
  layers?: Layers,
): DenseDesign {
  const depth = layers?.count ?? 1;
  const plan = new MemoryPlan(layout.stateAddress(2 * depth));
  const ghosts = new Ghosts(layout, plan);
  const random = chances && new RandomUpdates(chances, layout.columns * layout.rows, plan);
  return {
    plan,
    random,
    addresses: [layout.stateAddress(0), layout.stateAddress(depth)],
    cells: {
      offset: layout.columnBytes,
      bytes: depth * layout.stateBytes - 2 * layout.columnBytes,
    },
    step(step) {
      const { code } = step;
      random?.draw(code, step.generation);
      ghosts.fill(code, step.from);
      const changing = chances?.noise === 0 ? code.wire(code.filled(0)) : undefined;
      const population = stepColumns(step, layout, random, changing, layers);
      if (changing) {
        code.when(op("i32.eqz", op("v128.any_true", changing)), () => {
          code.emit(store("i32", AT_REST, 0, 1));
          step.stop();
        });
      }
      return population;
    },
  };
}

/** Counts the cells that are live in the second of two states and not in the first. */
export function birthsFunction(layout: BoundedLayout): Expression {
  const code = new Procedure("births", 2);
  const births = code.variable("i64", i64(0));
  code.walk({ first: 0, count: layout.columns, stride: layout.columnBytes }, (column) => {
    const rows = layout.rows % 2 === 0 ? 2 : 1;
    code.walk({ first: column, count: layout.rows / rows, stride: rows * VECTOR_BYTES }, (row) => {
      const [before, after] = [0, 1].map((i) =>
        code.variable("i32", op("i32.add", code.parameter(i), row)),
      );
      for (let at = layout.offset(0, 0); at < layout.offset(0, rows); at += 8) {
        const wasDead = op("i64.xor", load("i64", before!, at), i64(-1));
        const born = op("i64.popcnt", op("i64.and", load("i64", after!, at), wasDead));
        code.assign(births, op("i64.add", births, born));
      }
    });
  });
  return code.finish(op("i32.wrap_i64", births));
}

/** Vectors per round of the inner loop. A column ends with at least three more, which may be spare. */
const ROUND = 4;

/**
 * Gives the new population. `changing` gathers the cells that the rule, or a chance, may change.
 *
 * A wide vector holds several rows of a column. It steps the ghosts and the padding along with them,
 * and masks those to dead.
 */
function stepColumns(
  { code, circuit, from, to }: Step,
  layout: BoundedLayout,
  random: RandomUpdates | undefined,
  changing: Expression | undefined,
  layers: Layers | undefined,
): Expression {
  const { vector, vectorBytes } = code;
  const rowsPerVector = code.lanes / LANES;
  const firstRow = rowsPerVector === 1 ? 0 : -1;
  const vectors = Math.ceil((layout.rows - firstRow) / rowsPerVector);
  const offsetOf = (column: number, j: number): number =>
    layout.offset(column, firstRow + j * rowsPerVector);
  const masked = (next: Wire, mask: Wire): Wire =>
    layout.hasSpareCells || rowsPerVector > 1 ? op("v128.and", next, mask) : next;
  const counted = (layers?.live ?? 0) * layout.stateBytes;
  const choices = code.variable("i32", 0);
  const population = new BitCounter(code);

  code.walk({ first: 0, count: layout.columns, stride: layout.columnBytes }, (column) => {
    const source = code.variable("i32", op("i32.add", from, column));
    const target = code.variable("i32", op("i32.add", to, column));
    const isShort = op("i32.ge_u", column, layout.firstShortColumn * layout.columnBytes);
    const masks = code.variable(
      "i32",
      op("select", layout.maskAddress(true), layout.maskAddress(false), isShort),
    );
    const maskOf = (j: number): Wire => load(vector, masks, offsetOf(-1, j));

    const selectors = random?.selectors ?? [];
    const summarisers = [circuit, ...selectors.slice(0, 1)];
    const summarise = (j: number): RowSummary[] => {
      const [west, centre, east] = [-1, 0, 1].map((k) =>
        code.wire(load(vector, source, offsetOf(k, j))),
      );
      return summarisers.map((each) => each.summarise(code, west!, centre!, east!));
    };
    // Counting runs a round behind, since a word that is still being stored is slow to load.
    const count = (j: number): void => population.add(target, counted + offsetOf(0, j));
    const window = [summarise(-1), summarise(0)];
    const stepVectors = (length: number, behind: number, mask: (j: number) => Wire): void => {
      const summaries = [...window];
      for (let j = 0; j < length; j++) {
        summaries.push(summarise(j + 1));
        const nextBy = (each: Circuit, summariser: number): Wire => {
          const [before, middle, after] = summaries.slice(j).map((row) => row[summariser]!);
          const above = skipRows(code, before!, middle!, rowsPerVector - 1);
          return each.next(code, above, middle!, skipRows(code, middle!, after!, 1), j % 2 === 1);
        };
        const offset = offsetOf(0, j);
        let next = nextBy(circuit, 0);
        if (random) {
          const cells = code.wire(load(vector, source, offset));
          const selected = selectors.map((selector) => nextBy(selector, 1));
          const changes = selected.reduce(
            (a, b) => op("v128.or", a, b),
            op("v128.xor", next, cells),
          );
          if (changing) code.assign(changing, op("v128.or", changing, masked(changes, mask(j))));
          const place = { at: choices, offset: offset - layout.offset(0, 0), onGrid: mask(j) };
          next = random.apply(code, place, { cells, ruled: next, selected });
        }
        if (layers) {
          const cells = masked(load(vector, source, offset), mask(j));
          next = layers.step(code, { source, target, offset }, cells, masked(next, mask(j)));
        }
        if (behind > 0) count(j - behind);
        code.emit(store(vector, target, offset, masked(next, mask(j))));
      }
      for (const [i, summary] of window.entries()) {
        const later = summaries[length + i]!.flat();
        for (const [w, wire] of summary.flat().entries()) code.assign(wire, later[w]!);
      }
      for (const pointer of [source, target, choices]) code.add(pointer, length * vectorBytes);
    };

    const head = Math.min(ROUND, vectors);
    const rounds = Math.max(0, Math.floor((vectors - head + 1) / ROUND) - 1);
    const tail = vectors - head - rounds * ROUND;
    stepVectors(head, 0, maskOf);
    const full = code.wire(maskOf(head - 1));
    code.walk({ first: 0, count: rounds, stride: 1 }, () => stepVectors(ROUND, head, () => full));
    if (tail > 0) stepVectors(tail, head, (j) => maskOf(vectors - tail + j));
    for (let j = -head; j < 0; j++) count(j);
    // The choices have no ghosts or padding.
    code.add(choices, layout.rows * VECTOR_BYTES - vectors * vectorBytes);
  });
  return population.total();
}

/** Of two vectors that follow each other in a column, the one that begins so many rows down. */
function skipRows(
  code: Procedure,
  first: RowSummary,
  second: RowSummary,
  rows: number,
): RowSummary {
  if (code.lanes === LANES) return rows === 0 ? first : second;
  const picks = Array.from({ length: code.lanes }, (_, lane) => rows * LANES + lane);
  return first.map((wire, i) => code.wire(shuffle(wire, second[i]!, picks)));
}
