// The API's World. It checks its arguments, and leaves the cells and the engine to a `State`.

import { type CellArray, cellArrayOf, cellsOf, type Start, sortCells } from "../../core/cells.js";
import { gridName } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import { listCells } from "../../core/pattern.js";
import { cellAt } from "../../core/seams.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { shareableName } from "../../core/support/paths.js";
import { goesFar } from "../../engines/create-engine.js";
import { writeRle } from "../../formats/write-rle.js";
import { gridStates } from "../frame-writer.js";
import {
  type AnalysisOptions,
  limitsOf,
  type PatternAnalysis,
  packedAnalysisOf,
  unpack,
  type WorldData,
} from "./analysis.js";
import { ANALYSIS_OPTIONS, check, checkOptions, describe, whole } from "./arguments.js";
import { checkInside, isInside, type SourceData } from "./source.js";
import { EditableState, type Origin, type State } from "./state.js";

/** A read-only view of one generation. On a bounded grid, (0, 0) is the top left cell. */
export class ReadonlyWorld {
  readonly rule: string;
  readonly grid: string;
  /** A bounded grid's sides; null on the plane. */
  readonly width: number | null;
  readonly height: number | null;
  readonly warnings: readonly string[];
  readonly #state: State;

  constructor(state: State) {
    const { setting, warnings } = state.origin;
    const { rule, grid } = setting;
    this.rule = rule.name;
    this.grid = gridName(grid);
    this.width = grid.kind === "plane" ? null : grid.width;
    this.height = grid.kind === "plane" ? null : grid.height;
    this.warnings = warnings;
    this.#state = state;
  }

  get generation(): number {
    return this.#state.generation;
  }

  get population(): number {
    return this.#state.population;
  }

  /** A cell's state. Beyond a joined edge it reads on from the other side, and beyond a dead one 0. */
  get(x: number, y: number): number {
    checkPosition("get", x, y);
    const state = this.#state;
    const { grid } = state.origin.setting;
    if (grid.kind === "plane" || isInside(grid, x, y)) return state.get(x, y);
    if (Math.abs(x) > FURTHEST_COPY * grid.width || Math.abs(y) > FURTHEST_COPY * grid.height) {
      throw new InputError(`get: (${x}, ${y}) is too far outside ${this.grid}.`);
    }
    const cell = cellAt(grid, x, y);
    return cell ? state.get(cell[0], cell[1]) : 0;
  }

  /** The live cells as x, y, x, y and so on, row by row. With more than two states it has `states`. */
  cells(): CellArray {
    const { xy, states } = sortCells(cellsOf(this.#state.cells()));
    const hasStates = this.#state.origin.setting.rule.states > 2;
    return cellArrayOf({
      xy,
      states: states ?? (hasStates ? new Uint8Array(xy.length / 2).fill(1) : undefined),
    });
  }

  /** The state of every cell of a bounded grid, row by row: (x, y) is at `y * width + x`. */
  array(): Uint8Array {
    const { rule, grid } = this.#state.origin.setting;
    if (grid.kind !== "plane") return gridStates(this.#state.liveCells(), rule, grid);
    throw new InputError("array needs a bounded grid, and this world is on the plane. Use cells.");
  }

  /** An independent copy. */
  clone(): World {
    const state = this.#state;
    return worldOf(state.origin, state.cells(), state.generation);
  }

  /** An RLE file with the rule, the grid and the position. */
  rle(): string {
    const state = this.#state;
    const { name, setting } = state.origin;
    return writeRle({
      ...setting,
      name: shareableName(name),
      cells: state.cells(),
      generation: state.generation,
    });
  }

  /** As `analyzePattern`, with this generation for its generation 0. */
  analyze(options: AnalysisOptions = {}): PatternAnalysis {
    checkOptions("analyze", options, ANALYSIS_OPTIONS);
    const { origin, ...rest } = dataOf(this.#state);
    const [limits, census] = [limitsOf(options, origin.limits), options.census ?? origin.census];
    return unpack(packedAnalysisOf({ ...rest, origin: { ...origin, limits, census } }));
  }

  /** What the API's functions take from a world that is given as a source. */
  static sourceOf(world: ReadonlyWorld): SourceData {
    return { kind: "world", ...dataOf(world.#state) };
  }
}

function dataOf(state: State): WorldData {
  const { origin, generation } = state;
  return { origin, generation, cells: listCells({ name: origin.name, cells: state.cells() }) };
}

/** Cells to step, read and change. */
export class World extends ReadonlyWorld {
  readonly #state: EditableState;
  #stateSchema: ReturnType<typeof whole> | undefined;

  constructor(state: EditableState) {
    super(state);
    this.#state = state;
  }

  step(generations = 1): this {
    const last = goesFar(this.#state.origin.setting) ? LIMITS.farGenerations : LIMITS.generations;
    check("step", generations, COUNT);
    if (this.generation + generations > last) {
      throw new InputError(`step: this world cannot go past generation ${grouped(last)}.`);
    }
    this.#state.advance(generations);
    return this;
  }

  set(x: number, y: number, state: number): this {
    checkPosition("set", x, y);
    const { rule, grid } = this.#state.origin.setting;
    if (grid.kind === "plane") for (const value of [x, y]) check("set", value, COORDINATE);
    else checkInside("set", grid, x, y);
    this.#stateSchema ??= whole(0, rule.states - 1);
    check("a cell's state", state, this.#stateSchema);
    this.#state.set(x, y, state);
    return this;
  }
}

export function worldOf(origin: Origin, start: Start, generation = 0): World {
  return new World(new EditableState(origin, start, generation));
}

const COUNT = whole(0);
const COORDINATE = whole(-LIMITS.coordinate, LIMITS.coordinate);
/** A position is brought back to the grid one seam at a time. */
const FURTHEST_COPY = 1000;

function checkPosition(method: string, x: number, y: number): void {
  if (Number.isSafeInteger(x) && Number.isSafeInteger(y)) return;
  throw new InputError(
    `${method} takes x and y as whole numbers, not ${describe(x)} and ${describe(y)}.`,
  );
}
