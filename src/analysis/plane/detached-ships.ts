import type { Cells, Rectangle } from "../../core/cells.js";
import type { LoneTiles, PlaneEngine, Tile } from "../../engines/plane-engine.js";
import { joinCells } from "../cells/clusters.js";
import { ShapeBuilder } from "../cells/shape.js";
import type { Catalogue } from "../census/catalogue.js";
import { Ship } from "./ship.js";
import { whenNear, whenNearArea } from "./trajectory.js";

/** Only small, common ships are looked for during the run. ending-search.ts finds the others. */
const LARGEST_SHIP = 24;
const LONGEST_PERIOD = 32;
/** The number is limited because every new tile is checked against every detached ship. */
const MOST_SHIPS = 1024;
/** A ship's lane is checked against every tile, so only this many are checked in one call. */
const LANES_PER_CALL = 8;

const builder = new ShapeBuilder();

/**
 * The spaceships that have been detached: taken off the plane, so that they need no stepping.
 *
 * A detached ship never comes close enough to a tile, or to another detached ship, to interact.
 * Cells live only in tiles, and a tile is made before a cell is born in it. So the evolution stays
 * exact if a ship is put back whenever a new tile touches its lane.
 */
export class DetachedShips {
  /** This array is replaced and never changed, so that a checkpoint can keep it. */
  ships: readonly Ship[] = [];
  private constantPopulation = 0;
  private varyingShips: readonly Ship[] = [];
  private readonly toPutBack: Ship[] = [];

  constructor(
    private readonly plane: PlaneEngine,
    private readonly catalogue: Catalogue,
  ) {}

  clear(): void {
    this.toPutBack.length = 0;
    this.setShips([]);
  }

  /** Whether the ships' total population is the same in every generation. */
  get hasConstantPopulation(): boolean {
    return this.varyingShips.length === 0;
  }

  populationAt(generation: number): number {
    let population = this.constantPopulation;
    for (let i = 0; i < this.varyingShips.length; i++)
      population += this.varyingShips[i]!.populationAt(generation);
    return population;
  }

  /** Gives every cell of the run: those on the plane, and those of the detached ships. */
  allCells(): Cells {
    const { generation } = this.plane;
    return joinCells([this.plane.cells(), ...this.ships.map((ship) => ship.cellsAt(generation))]);
  }

  noteNewTile(tile: Rectangle, generation: number): void {
    if (this.ships.length === 0) return;
    for (const ship of this.ships) {
      if (whenNearArea(ship.trajectory, tile, generation) && !this.toPutBack.includes(ship)) {
        this.toPutBack.push(ship);
      }
    }
  }

  /** Puts back the ships whose lanes new tiles have touched. The plane must be editable. */
  putBack(): void {
    while (this.toPutBack.length > 0) {
      const ship = this.toPutBack.pop()!;
      this.setShips(this.ships.filter((other) => other !== ship));
      ship.toggleOn(this.plane, this.plane.generation);
    }
  }

  /**
   * Detaches ships that are alone in their tiles and have clear lanes. The plane must be editable.
   */
  detachClearShips(): void {
    const { plane } = this;
    const { loneTiles } = plane;
    if (!loneTiles || this.ships.length >= MOST_SHIPS) return;
    let lanes = LANES_PER_CALL;
    loneTiles.forEachLoneTile(LARGEST_SHIP, (tile) => {
      loneTiles.forEachStretchIn(tile, builder.add);
      const ship = Ship.find(this.catalogue, builder.take(), LONGEST_PERIOD, plane.generation);
      if (!ship) return true;
      if (this.isLaneClear(ship, loneTiles, tile)) {
        loneTiles.removeTile(tile);
        plane.removeEmptyTiles();
        this.setShips([...this.ships, ship]);
      }
      return --lanes > 0 && this.ships.length < MOST_SHIPS;
    });
  }

  private isLaneClear({ trajectory }: Ship, tiles: LoneTiles, ownTile: Tile): boolean {
    const { generation } = this.plane;
    // The ship's cells are too far from every other tile to interact now, though its box may not
    // be.
    const isInLane = (area: Rectangle): boolean =>
      whenNearArea(trajectory, area, generation + 1) !== null;
    if (tiles.someOtherTile(ownTile, isInLane)) return false;
    return this.ships.every((other) => !whenNear(trajectory, other.trajectory, generation));
  }

  private setShips(ships: readonly Ship[]): void {
    this.ships = ships;
    this.varyingShips = ships.filter((ship) => ship.populationPeriod > 1);
    this.constantPopulation = 0;
    for (const ship of ships)
      if (ship.populationPeriod === 1) this.constantPopulation += ship.populationAt(0);
  }
}
