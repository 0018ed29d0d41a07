/**
 * Fills in the ghosts of a state (see layout.ts), and the spare cells next to the grid.
 *
 * The borders between blocks, and a pair of edges that plainly wraps, take whole vectors at a time.
 * What any other seam adds is left to seams.ts.
 */
import type { BoundedGrid } from "../../../core/grid.js";
import { type Edge, seamsOf } from "../../../core/seams.js";
import {
  type Expression,
  load,
  op,
  type Procedure,
  shuffle,
  store,
  VECTOR_BYTES,
  ZERO,
} from "../../kernels/code.js";
import type { MemoryPlan } from "../../kernels/memory-plan.js";
import { type BoundedLayout, LANES } from "./layout.js";
import { seamCopier } from "./seams.js";

export class Ghosts {
  private readonly copySeams: (code: Procedure, state: Expression) => void;

  constructor(
    private readonly layout: BoundedLayout,
    plan: MemoryPlan,
  ) {
    const { grid } = layout;
    const across = wrapsPlainly(grid, "left", "right");
    const down = wrapsPlainly(grid, "top", "bottom");
    const isWrapped = (x: number, y: number): boolean =>
      (across || (x >= 0 && x < grid.width)) && (down || (y >= 0 && y < grid.height));
    this.copySeams = seamCopier(layout, plan, (x, y) => !isWrapped(x, y));
  }

  /** The state's spare cells must be dead. Afterwards some of them hold ghosts. */
  fill(code: Procedure, state: Expression): void {
    fillRows(code, this.layout, state);
    fillColumns(code, this.layout, state);
    this.copySeams(code, state);
  }
}

function wrapsPlainly(grid: BoundedGrid, from: Edge, to: Edge): boolean {
  const seam = seamsOf(grid)[from];
  return seam?.to === to && !seam.twisted && seam.shift === 0;
}

/** Each band borders on the next lane's, and the last row may border on the first. */
function fillRows(code: Procedure, layout: BoundedLayout, state: Expression): void {
  const { rows, grid } = layout;
  const wraps = wrapsPlainly(grid, "top", "bottom");
  code.walk({ first: state, count: layout.columns, stride: layout.columnBytes }, (column) => {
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

/** Each strip borders on the next bit's, and the last cell of a row may border on the first. */
function fillColumns(code: Procedure, layout: BoundedLayout, state: Expression): void {
  const { columns, firstShortColumn, grid } = layout;
  const lastBit = layout.bitOf(grid.width - 1);
  const count = Math.ceil(((layout.rows + 2) * VECTOR_BYTES) / code.vectorBytes);
  code.walk({ first: state, count, stride: code.vectorBytes }, (row) => {
    const column = (k: number): Expression => load(code.vector, row, layout.offset(k, -1));
    const ghosts = new Map([
      [-1, op("i32x4.shl", column(columns - 1), 1)],
      [columns, op("i32x4.shr_u", column(0), 1)],
    ]);
    if (wrapsPlainly(grid, "left", "right")) {
      const include = (k: number, cell: Expression): unknown =>
        ghosts.set(k, op("v128.or", ghosts.get(k) ?? column(k), cell));
      const firstCell = op("i32x4.shl", column(0), 31);
      include(-1, op("i32x4.shr_u", column(firstShortColumn - 1), lastBit));
      include(
        firstShortColumn,
        lastBit < 31 ? op("i32x4.shr_u", firstCell, 31 - lastBit) : firstCell,
      );
    }
    const filled = [...ghosts].map(([k, value]) => [k, code.wire(value)] as const);
    for (const [k, value] of filled)
      code.emit(store(code.vector, row, layout.offset(k, -1), value));
  });
}
