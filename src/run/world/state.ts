import { CellMap } from "../../analysis/cells/cell-map.js";
import { Playback } from "../../analysis/observation/playback.js";
import {
  boundsOf,
  type Cells,
  cellsOf,
  isListable,
  type LiveCells,
  populationOf,
  radiusOf,
  type Start,
} from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import type { Setting } from "../../core/setting.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { treeOfStretches } from "../../core/tree/convert.js";
import { Tree } from "../../core/tree/tree.js";
import type { RunLimits } from "../../core/verdict.js";
import { goesFar } from "../../engines/create-engine.js";
import type { Engine } from "../../engines/engine.js";

/** The settings that a world was created with. Its clones share them. */
export interface Origin {
  readonly name: string;
  readonly setting: Setting;
  /** Under random updates, the choices follow from this. */
  readonly id: string | undefined;
  readonly limits: RunLimits;
  /** Whether `analyze` takes a census, unless told otherwise. Default: true. */
  readonly census?: boolean | undefined;
  readonly warnings: readonly string[];
}

/** The cells of a world. Positions are on its grid. */
export interface State {
  readonly origin: Origin;
  readonly generation: number;
  readonly population: number;
  get(x: number, y: number): number;
  /** A tree only if they are too many, or too far away, for a list. */
  cells(): Cells | Tree;
  /** The cells with their states, in whichever form is at hand. It is valid until they change. */
  liveCells(): LiveCells;
}

/** One of the limited places for a state that has an engine. */
interface Slot {
  owner: EditableState;
}

/**
 * Making an engine costs far more than stepping a small world, so a new world takes over the engine
 * of the oldest. The references are weak, so that a dropped world's engine, which may hold
 * gigabytes, can be freed. They point to slots rather than states, because a `WeakRef` keeps its
 * target alive until the event loop runs, and a loop over a million clones never lets it run.
 */
const slots: WeakRef<Slot>[] = [];
const MOST_ENGINES = 16;

/**
 * Reading and setting go to a cell map, and stepping to an engine. Each is made, or brought up to
 * date, only when it is next used: a thousand `set`s cost one loading, and a clone costs no engine.
 */
export class EditableState implements State {
  private playback: Playback | undefined;
  private slot: Slot | undefined;
  private map: CellMap | undefined;
  /** The cells, until an engine or an edited map has them. */
  private start: Start | null;
  private isMapCurrent = false;
  private isEdited = false;

  constructor(
    readonly origin: Origin,
    start: Start,
    public generation: number,
  ) {
    this.start = start;
  }

  get population(): number {
    return this.start ? populationOf(this.start) : this.holder.population;
  }

  get(x: number, y: number): number {
    return this.currentMap().stateAt(x, y);
  }

  cells(): Cells | Tree {
    const { start } = this;
    if (!start) return contentsOf(this.holder, this.origin.setting);
    return start instanceof Tree && !isListable(start) ? start : cellsOf(start);
  }

  liveCells(): LiveCells {
    return this.start ?? this.holder;
  }

  set(x: number, y: number, state: number): void {
    this.currentMap().set(x, y, state);
    this.start = null;
    this.isEdited = true;
  }

  advance(generations: number): void {
    const { id } = this.origin;
    this.playback ??= this.obtainPlayback();
    if (this.start || this.isEdited)
      this.playback.load(this.start ?? this.cells(), id, this.generation);
    this.start = null;
    this.isEdited = false;
    this.isMapCurrent = false;
    try {
      this.playback.advanceTo(this.generation + generations);
    } finally {
      this.generation = this.playback.generation;
    }
  }

  /** Takes over the oldest state's playback if all slots are in use. */
  private obtainPlayback(): Playback {
    const { setting } = this.origin;
    const oldest = slots.length === MOST_ENGINES ? slots.shift()!.deref() : undefined;
    const playback = oldest?.owner.giveUpPlayback();
    this.slot = oldest ?? { owner: this };
    this.slot.owner = this;
    slots.push(new WeakRef(this.slot));
    return playback?.switchTo(setting) ? playback : new Playback(setting);
  }

  private giveUpPlayback(): Playback | undefined {
    const { playback } = this;
    if (!this.isEdited) this.start ??= this.cells();
    this.playback = this.slot = undefined;
    return playback;
  }

  private get holder(): Engine | CellMap {
    return this.isEdited ? this.map! : this.playback!.engine;
  }

  private currentMap(): CellMap {
    if (this.isMapCurrent) return this.map!;
    const { setting } = this.origin;
    if (setting.grid.kind === "plane" && this.population > LIMITS.population) {
      throw new InputError(
        `get and set work on up to ${grouped(LIMITS.population)} live cells, and this world has more.`,
      );
    }
    this.map ??= new CellMap(setting);
    this.map.take(this.start ?? this.playback!.engine);
    this.isMapCurrent = true;
    return this.map;
  }
}

/** A list or, if the cells are too many or too far away for one, a tree. */
export function contentsOf(holder: Engine | CellMap, setting: Setting): Cells | Tree {
  const isList =
    !goesFar(setting) ||
    (holder.population <= LIMITS.cells && radiusOf(boundsOf(holder)) <= LIMITS.coordinate);
  if (isList) return holder instanceof CellMap ? cellsOf(holder) : holder.cells();
  if ("tree" in holder) return holder.tree();
  return treeOfStretches((visit) => holder.forEachStretch(visit));
}
