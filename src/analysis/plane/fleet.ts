import type { Cells, Rectangle } from "../../core/cells.js";
import type { PlaneEngine, Tile } from "../../engines/plane-engine.js";
import type { Catalogue } from "../catalogue.js";
import { joinCells } from "../clusters.js";
import { ShapeBuilder } from "../shape.js";
import { whenNear, whenOver } from "./course.js";
import { Ship } from "./ship.js";

/** Only small, common ships are worth looking for as the run goes; the survey finds the others. */
const LARGEST_SHIP = 24;
const LONGEST_PERIOD = 32;
/** Every new tile is checked against every parked ship. */
const MOST_SHIPS = 1024;
/** A lane is checked against every tile, so a sweep checks only a few. */
const LANES_PER_SWEEP = 8;

const builder = new ShapeBuilder();

/**
 * The spaceships that have been parked: taken off the plane, so that their flight costs nothing.
 *
 * A parked ship never comes within reach of a tile or of another parked ship. Cells live only in
 * tiles, and a tile is made before a cell is born in it, so calling back each ship whose lane a new
 * tile touches keeps the evolution exact.
 */
export class Fleet {
  /** Replaced, never changed, so that a checkpoint can hold on to it. */
  ships: readonly Ship[] = [];
  private steadyPopulation = 0;
  private pulsing: readonly Ship[] = [];
  private readonly recalled: Ship[] = [];

  constructor(
    private readonly plane: PlaneEngine,
    private readonly catalogue: Catalogue,
  ) {}

  clear(): void {
    this.recalled.length = 0;
    this.setShips([]);
  }

  /** Whether its population is the same in every generation. */
  get isSteady(): boolean {
    return this.pulsing.length === 0;
  }

  populationAt(generation: number): number {
    let population = this.steadyPopulation;
    for (let i = 0; i < this.pulsing.length; i++)
      population += this.pulsing[i]!.populationAt(generation);
    return population;
  }

  /** Every cell of the run: those on the plane, and those of the parked ships. */
  allCells(): Cells {
    const { generation } = this.plane;
    return joinCells([this.plane.cells(), ...this.ships.map((ship) => ship.cellsAt(generation))]);
  }

  noteNewTile(tile: Rectangle, generation: number): void {
    if (this.ships.length === 0) return;
    for (const ship of this.ships) {
      if (whenOver(ship.course, tile, generation) && !this.recalled.includes(ship)) {
        this.recalled.push(ship);
      }
    }
  }

  /** Puts back the ships that new tiles have called for. The plane must be editable. */
  recall(): void {
    while (this.recalled.length > 0) {
      const ship = this.recalled.pop()!;
      this.setShips(this.ships.filter((other) => other !== ship));
      ship.toggleOn(this.plane, this.plane.generation);
    }
  }

  /** Parks each ship that is alone in its tile with a clear lane. The plane must be editable. */
  sweep(): void {
    const { plane } = this;
    if (this.ships.length >= MOST_SHIPS) return;
    let lanes = LANES_PER_SWEEP;
    plane.forEachLoneTile(LARGEST_SHIP, (tile) => {
      plane.forEachStretchIn(tile, builder.add);
      const ship = Ship.find(this.catalogue, builder.take(), LONGEST_PERIOD, plane.generation);
      if (!ship) return true;
      if (this.isLaneClear(ship, tile)) {
        plane.removeTile(tile);
        plane.removeEmptyTiles();
        this.setShips([...this.ships, ship]);
      }
      return --lanes > 0 && this.ships.length < MOST_SHIPS;
    });
  }

  private isLaneClear({ course }: Ship, home: Tile): boolean {
    const { generation } = this.plane;
    // The ship is out of every other tile's reach now, though its box may not be.
    const isInLane = (ground: Rectangle): boolean =>
      whenOver(course, ground, generation + 1) !== null;
    if (this.plane.someOtherTile(home, isInLane)) return false;
    return this.ships.every((other) => !whenNear(course, other.course, generation));
  }

  private setShips(ships: readonly Ship[]): void {
    this.ships = ships;
    this.pulsing = ships.filter((ship) => ship.populationPeriod > 1);
    this.steadyPopulation = 0;
    for (const ship of ships)
      if (ship.populationPeriod === 1) this.steadyPopulation += ship.populationAt(0);
  }
}
