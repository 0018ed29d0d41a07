import type { Start } from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import { reportProgress } from "../../core/support/progress.js";
import {
  populationLimit,
  type RunLimits,
  type RunResult,
  type Verdict,
} from "../../core/verdict.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Analyzer, RunOptions } from "../analyzer.js";
import { type Catalogue, catalogueFor } from "../census/catalogue.js";
import { CommonAsh } from "../census/common-ash.js";
import { Checkpoints } from "../cycles/checkpoints.js";
import { PopulationLog } from "../cycles/population-log.js";
import { runResult } from "../cycles/run-result.js";
import { SourceFinder } from "../identification/source-finder.js";
import { CollectionSearch, hasSteadyPopulation, type LongPeriodEnding } from "./collection.js";
import { DetachedShips } from "./detached-ships.js";
import { Ending } from "./ending.js";
import { resultOfEnding, resultOfLongPeriod } from "./ending-result.js";
import { EndingSearch } from "./ending-search.js";
import { GrowthDetector } from "./growth-detector.js";
import { findLifespan, type PlaneCheckpoint } from "./lifespan.js";
import { LimitTracker } from "./limit-tracker.js";
import { ReturnToStart } from "./return-to-start.js";

type Growing = Extract<Verdict, { outcome: "growing" }>;

/** Ships are detached, checkpoints taken and the limits checked once in this many generations. */
const ROUND = 32;
/** A checkpoint copies every tile, so one is taken only after this many updates per tile. */
const UPDATES_PER_COPY = 8;
/**
 * A run is first tested for being a collection at this generation, and again whenever it has become
 * four times as long.
 */
const FIRST_COLLECTION_SEARCH = 4096;

/**
 * Runs a pattern on the plane until its ending is proved, its growth is recognised, or it cannot
 * have settled within the limits.
 *
 * Nearly every soup ends with its ships detached (detached-ships.ts) and all its tiles asleep,
 * which proves that the rest has period 1 or 2. ending-search.ts proves any other ending.
 * return-to-start.ts and collection.ts are shortcuts for long periods.
 */
export class PlaneAnalyzer implements Analyzer {
  readonly log = new PopulationLog();
  readonly checkpoints = new Checkpoints<PlaneCheckpoint>();
  private readonly plane: PlaneEngine;
  private readonly replay: PlaneEngine;
  private readonly catalogue: Catalogue;
  private readonly commonAsh: CommonAsh;
  private readonly detachedShips: DetachedShips;
  private readonly search: EndingSearch;
  private readonly growth: GrowthDetector;
  private readonly returnToStart: ReturnToStart;
  private sources: SourceFinder | undefined;
  private collections: CollectionSearch | undefined;
  private updatesAtCheckpoint = 0;
  private tilesAfterCleanup = 0;

  constructor(rule: Rule) {
    this.plane = createPlaneEngine(rule);
    this.replay = createPlaneEngine(rule);
    this.catalogue = catalogueFor(rule);
    this.commonAsh = new CommonAsh(this.catalogue);
    this.detachedShips = new DetachedShips(this.plane, this.catalogue);
    this.search = new EndingSearch(this.plane, this.log, this.catalogue);
    this.growth = new GrowthDetector(rule, this.plane, this.detachedShips, this.log);
    this.returnToStart = new ReturnToStart(this, this.detachedShips, this.catalogue);
    this.plane.onNewTile = (bounds, generation) => {
      this.detachedShips.noteNewTile(bounds, generation);
      this.growth.noteNewTile(bounds, generation);
    };
  }

  run(start: Start, limits: RunLimits, options: RunOptions): RunResult {
    const { plane, log } = this;
    for (const part of [
      log,
      this.checkpoints,
      this.detachedShips,
      this.search,
      this.growth,
      this.returnToStart,
    ])
      part.clear();
    plane.load(start, options.id, options.elapsed);
    log.push(plane.population);
    this.takeCheckpoint();
    this.tilesAfterCleanup = plane.tileCount;
    const tracker = new LimitTracker(
      log,
      limits.maxGenerations,
      populationLimit(limits, plane.population),
    );
    if (plane.population > tracker.maxPopulation) tracker.noteOverLimit(0);

    for (let searchAt = FIRST_COLLECTION_SEARCH; ; ) {
      const end = this.stepRound(tracker);
      if (end instanceof Ending) return this.resultOf(end, tracker, options);
      if (end) return this.resultOfGrowth(end, options);
      const action = tracker.nextAction();
      if (action === "give up") return runResult(tracker.verdict, log);
      let found: Ending | LongPeriodEnding | null = this.returnToStart.check();
      if (action === "last ending search")
        found ??= this.search.beginLast(this.detachedShips.ships, tracker.deadline);
      if (action === "last collection search" || plane.generation >= searchAt) {
        found ??= this.findCollection(tracker);
        searchAt *= 4;
      }
      if (found instanceof Ending) return this.resultOf(found, tracker, options);
      if (found) return resultOfLongPeriod(found, tracker, options);
      if (action === "last collection search") return runResult(tracker.verdict, log);
      this.finishRound();
    }
  }

  private stepRound(tracker: LimitTracker): Ending | Growing | null {
    const { plane, detachedShips, log, search, growth } = this;
    for (const last = plane.generation + ROUND; plane.generation < last; ) {
      if (plane.isEditable && !plane.isAsleep && detachedShips.hasConstantPopulation)
        this.stride(last, tracker);
      else plane.step();
      const { generation, isEditable } = plane;
      if (isEditable) detachedShips.putBack();
      const population = plane.population + detachedShips.populationAt(generation);
      log.push(population);
      if (population > tracker.maxPopulation) tracker.noteOverLimit(generation);
      if (population > tracker.hopelessPopulation) return null;
      if (isEditable && plane.isAsleep)
        return Ending.ofSleepingPlane(
          this.catalogue.rule,
          plane,
          detachedShips.ships,
          this.commonAsh,
        );
      const ending = population === search.population ? search.check() : null;
      if (ending) return ending;
      const period =
        generation === growth.nextCheck && generation <= tracker.deadline ? growth.check() : null;
      if (period !== null) return { outcome: "growing", period, stoppedAt: generation };
    }
    return null;
  }

  /** Steps to the next generation that may need a check, and logs the populations before it. */
  private stride(last: number, tracker: LimitTracker): void {
    const { plane, log } = this;
    const { nextCheck } = this.growth;
    const detached = this.detachedShips.populationAt(plane.generation);
    const stop = nextCheck > plane.generation && nextCheck < last ? nextCheck : last;
    const count = plane.stride(stop, this.search.population - detached);
    const passed = plane.stridePopulations;
    const first = log.extend(count);
    const { values } = log;
    const { maxPopulation } = tracker;
    for (let i = 0; i < count; i++) {
      const population = passed[i]! + detached;
      if (population > maxPopulation) tracker.noteOverLimit(first + i);
      values[first + i] = population;
    }
  }

  private findCollection({ deadline }: LimitTracker): Ending | LongPeriodEnding | null {
    if (!hasSteadyPopulation(this.log)) return null;
    this.collections ??= new CollectionSearch(this.catalogue);
    return this.collections.find(this.detachedShips.allCells(), this.plane.generation, deadline);
  }

  private finishRound(): void {
    const { plane, detachedShips } = this;
    reportProgress("stepping", plane.generation);
    detachedShips.detachClearShips();
    if (plane.tileCount > 2 * this.tilesAfterCleanup + 64) {
      plane.removeEmptyTiles();
      this.tilesAfterCleanup = plane.tileCount;
    }
    if (plane.tileUpdates - this.updatesAtCheckpoint >= UPDATES_PER_COPY * plane.tileCount)
      this.takeCheckpoint();
    this.search.renewIfDue(detachedShips.ships);
  }

  private takeCheckpoint(): void {
    const { plane, detachedShips } = this;
    const { generation } = plane;
    this.checkpoints.take((old) => ({
      generation,
      snapshot: plane.save(old?.snapshot),
      detached: detachedShips.ships,
    }));
    this.updatesAtCheckpoint = plane.tileUpdates;
  }

  private resultOf(ending: Ending, tracker: LimitTracker, options: RunOptions): RunResult {
    const lifespan = findLifespan(ending, this, this.replay);
    return resultOfEnding(ending, lifespan, tracker, this.catalogue, options);
  }

  private resultOfGrowth(verdict: Growing, options: RunOptions): RunResult {
    const result = runResult(verdict, this.log);
    if (!options.census) return result;
    this.sources ??= new SourceFinder(this.catalogue);
    return {
      ...result,
      growth: this.sources.find(this.detachedShips.allCells(), this.log, verdict.period),
    };
  }
}
