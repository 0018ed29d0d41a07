/**
 * The plane, on tiles or on HashLife. Tiles are several times faster in chaos, and HashLife is
 * faster without bound in a regular pattern, but only trying tells which a pattern is.
 *
 * HashLife therefore gets a budget of work: a small part of what the tiles have cost and are
 * expected to cost. Its own work is taken from the budget, and what the tiles would have spent on
 * the generations that it covers is added. When the budget is spent, the tiles take over from the
 * generation that it reached. Chaos thus loses only that small part, and a short run never leaves
 * the tiles.
 *
 * Work is counted in tile updates, not timed, so that a run switches at the same points on any
 * machine.
 */

import {
  boundsOf,
  type Cells,
  cellsOf,
  isListable,
  type Rectangle,
  radiusOf,
  type Start,
  type StretchVisitor,
} from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import type { Rule3x3 } from "../../core/rule.js";
import { flashes } from "../../core/rule-background.js";
import { treeOfStretches } from "../../core/tree/convert.js";
import { affordableNodes, outgrown } from "../../core/tree/node-table.js";
import { GOLLY_CENTRE, LEAF_SIDE, Tree } from "../../core/tree/tree.js";
import type { Engine, Probe } from "../engine.js";
import { Plane } from "../plane/plane.js";
import { TILE_SIDE } from "../plane/tile-layout.js";
import { HashPlane } from "./hash-plane.js";
import { HashLifeProbe } from "./probe.js";

/** In tile updates, of which there are some 10 million to a second. */
const COST = { generation: 0.3, future: 8, step: 200, movingTile: 50, warmingUp: 400_000 };
/**
 * HashLife's budget is a share of the tiles' whole cost. The cost ahead is only a guess, since
 * chaos may soon be over, so a large budget needs either a very long way to go or work that was
 * really done.
 */
const BUDGET = { share: 1 / 16, shareAhead: 1 / 256, mostAhead: 6e7, shareSpent: 1 / 4 };
/**
 * Moving the cells between engines has its own limit, as a puffer's ash grows as fast as the
 * budget.
 */
const MOVING_SHARE = 1 / 8;
/**
 * Tiles are too slow if there is more than one to so many nodes of the cap, and a day of work
 * ahead.
 */
const NODES_TO_A_TILE = 256;
const DAY = 1e12;
/** A step that fills the table twice over is too slow to take more than this many times. */
const MOST_SLOW_STEPS = 256;
/** Tiles have coordinates of 32 bits. */
const TILES_RADIUS = 2 ** 31 - 2 ** 20;
/** A guess, for a pattern that has never been on tiles. */
const CELLS_TO_A_TILE = 40;
const FULL_LEAF = LEAF_SIDE ** 2;
/** A list of more cells takes longer to make, and to sort, than a tree. */
const MOST_LISTED = 100_000;

export class FarPlane implements Engine {
  generation = 0;
  /** It is 1 if the background flashes and the start is an odd generation. HashLife counts from it. */
  private offset = 0;
  private readonly tiles: Plane;
  private hashed: HashPlane | null = null;
  /** Where the cells are. A tree that has not been stepped is on neither engine. */
  private holder: Plane | HashPlane | Tree;
  /** Every tree of a run has this centre, so that its squares do not depend on which engine ran. */
  private centre = GOLLY_CENTRE;
  /** The generations that the caller means to ask for after the current `advance`. */
  private ahead = 0;
  /** The generation up to which no cell can be out of the tiles' coordinates. */
  private tilesLastUntil = 0;
  /** What a generation costs on tiles, as last seen or guessed. */
  private rate = 0;
  private spentOnTiles = 0;
  private spentOnMoving = 0;
  /**
   * What the tiles would have spent on the generations that HashLife covered, less what it spent.
   */
  private savings = 0;
  /** Set when the budget is spent and the tiles cannot take over, so that HashLife has to go on. */
  private ignoresBudget = false;

  /** `cap` is the most nodes that HashLife may keep. */
  constructor(
    private readonly rule: Rule3x3,
    private readonly cap: number = affordableNodes(),
  ) {
    this.tiles = new Plane(rule);
    this.holder = this.tiles;
  }

  get population(): number {
    return (this.holder === this.tiles ? this.tiles : this.tree()).population;
  }

  load(start: Start, _id?: string, elapsed = 0): void {
    this.offset = flashes(this.rule) ? elapsed % 2 : 0;
    this.centre = start instanceof Tree ? start.centre : GOLLY_CENTRE;
    this.generation = this.spentOnTiles = this.spentOnMoving = this.savings = this.rate = 0;
    if (
      start instanceof Tree &&
      (!isListable(start) || start.population > FULL_LEAF * start.size)
    ) {
      // It repeats itself so much that it starts on HashLife.
      this.holder = start;
      this.rate = COST.generation + start.population / CELLS_TO_A_TILE / 2;
    } else {
      this.moveToTiles(start, "words" in start ? start : boundsOf(start));
    }
  }

  advance(generations: number, ahead = 0): void {
    this.ahead = ahead;
    const goal = this.generation + generations;
    this.ignoresBudget = false;
    // Earlier savings must not be spent on many short steps, which tiles take faster.
    this.savings = Math.min(this.savings, COST.warmingUp + this.costAhead(goal));
    while (this.generation < goal) {
      if (this.holder !== this.tiles) this.stepTree(goal);
      else if (this.isWorthLeavingTiles(goal)) this.holder = this.leaveTiles();
      else this.stepTiles(goal);
    }
  }

  exactPopulation(): bigint {
    return this.holder === this.tiles ? BigInt(this.population) : this.tree().exactPopulation();
  }

  bounds(): Rectangle {
    return boundsOf(this.holder === this.tiles ? this.tiles : this.tree());
  }

  cells(): Cells {
    return this.holder === this.tiles ? this.tiles.cells() : cellsOf(this.tree());
  }

  forEachStretch(visit: StretchVisitor): void {
    (this.holder === this.tiles ? this.tiles : this.tree()).forEachStretch(visit);
  }

  listOrTree(): Cells | Tree {
    return this.holder === this.tiles && this.population <= MOST_LISTED
      ? this.cells()
      : this.tree();
  }

  tree(): Tree {
    const { holder } = this;
    if (holder instanceof Plane)
      return treeOfStretches((visit) => holder.forEachStretch(visit), this.centre);
    return holder instanceof Tree ? holder : holder.tree();
  }

  probe(work: number): Probe {
    const { offset } = this;
    const probe = new HashLifeProbe(this.rule, this.tree(), this.generation + offset, work);
    return { reaches: (generation) => probe.reaches(generation + offset) };
  }

  /** What the tiles would spend on all the generations that the caller still wants. */
  private costAhead(goal: number): number {
    return this.rate * (goal + this.ahead - this.generation);
  }

  private budget(goal: number): number {
    const [spent, ahead] = [this.spentOnTiles, this.costAhead(goal)];
    const most = Math.min(BUDGET.shareAhead * ahead, BUDGET.mostAhead) + BUDGET.shareSpent * spent;
    return Math.min(BUDGET.share * (spent + ahead), most) + this.savings;
  }

  private get costOfMoving(): number {
    return COST.movingTile * this.tiles.tileCount;
  }

  private isWorthLeavingTiles(goal: number): boolean {
    if (this.generation >= this.tilesLastUntil) return true;
    if (this.areTilesTooSlow(this.tiles.tileCount, goal)) return true;
    const whole = this.spentOnTiles + this.costAhead(goal);
    if (this.spentOnMoving + this.costOfMoving > MOVING_SHARE * whole) return false;
    // Trials get longer, since short ones may all fail.
    return this.budget(goal) > Math.max(2 * COST.warmingUp, -this.savings / 2);
  }

  private areTilesTooSlow(count: number, goal: number): boolean {
    return count > this.cap / NODES_TO_A_TILE && this.rate * (goal - this.generation) > DAY;
  }

  private leaveTiles(): Tree {
    this.spentOnMoving += this.costOfMoving;
    return this.tree();
  }

  /** Goes on for a few milliseconds at most, to a round generation. */
  private stepTiles(goal: number): void {
    const { tiles } = this;
    const round = this.rate > 0 && this.rate < 100 ? 256 : 16;
    const generations = Math.min(round - (this.generation % round), goal - this.generation);
    const before = tiles.tileUpdates;
    tiles.advance(generations);
    const cost = tiles.tileUpdates - before + COST.generation * generations;
    this.generation += generations;
    this.spentOnTiles += cost;
    this.rate = cost / generations;
  }

  private stepTree(goal: number): void {
    const hashed = this.moveToHashLife();
    const left = goal - this.generation;
    const budget = this.ignoresBudget ? Infinity : Math.max(this.budget(goal), COST.warmingUp);
    // An interrupted step is lost, so it should not cover more work than the budget.
    const step = hashed.longestStep(Math.min(left, 8 + budget / this.rate));
    const mostFutures = left <= MOST_SLOW_STEPS * step ? Infinity : 2 * this.cap;
    const isDone = this.tryStep(
      hashed,
      step,
      Math.min((budget + this.rate * step) / COST.future, mostFutures),
    );
    const isWithinBudget = this.ignoresBudget || this.budget(goal) >= 0;
    if (isDone && isWithinBudget) return;
    if (this.returnToTiles(goal)) this.savings -= Math.max(0, this.budget(goal));
    else if (isWithinBudget) throw outgrown(this.cap);
    else this.ignoresBudget = true;
  }

  private moveToHashLife(): HashPlane {
    this.hashed ??= new HashPlane(this.rule, this.cap);
    if (this.holder instanceof Tree) this.hashed.load(this.holder, this.generation + this.offset);
    this.holder = this.hashed;
    return this.hashed;
  }

  private tryStep(hashed: HashPlane, step: number, allowedFutures: number): boolean {
    const before = hashed.futures;
    const isDone = hashed.step(step, allowedFutures);
    this.savings += (isDone ? this.rate * step : 0) - COST.step;
    this.savings -= COST.future * (hashed.futures - before);
    this.generation = hashed.generation - this.offset;
    return isDone;
  }

  /** Says whether the tiles could take the cells. */
  private returnToTiles(goal: number): boolean {
    const tree = this.tree();
    const count = Math.max(this.tiles.tileCount, tree.population / TILE_SIDE ** 2);
    if (tree.population > LIMITS.population || this.areTilesTooSlow(count, goal)) return false;
    const bounds = tree.bounds();
    if (radiusOf(bounds) > TILES_RADIUS - 2 ** 20) return false;
    this.moveToTiles(tree, bounds);
    return true;
  }

  private moveToTiles(start: Start, bounds: Rectangle): void {
    this.tiles.load(start, undefined, this.generation + this.offset);
    this.tiles.generation = this.generation;
    this.holder = this.tiles;
    this.ignoresBudget = false;
    this.tilesLastUntil = this.generation + TILES_RADIUS - radiusOf(bounds);
  }
}
