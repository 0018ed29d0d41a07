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
import { type Catalogue, catalogueFor } from "../catalogue.js";
import { Checkpoints } from "../checkpoints.js";
import { CommonAsh } from "../common-ash.js";
import { SourceFinder } from "../growth-sources/source-finder.js";
import { PopulationLog } from "../population-log.js";
import { runResult } from "../run-result.js";
import { CollectionSearch, isSteady, type SlowEnding } from "./collection.js";
import { resultOfEnding, resultOfSlowEnding } from "./conclusion.js";
import { Ending } from "./ending.js";
import { Fleet } from "./fleet.js";
import { GrowthWatch } from "./growth.js";
import { Homecoming } from "./homecoming.js";
import { Horizon } from "./horizon.js";
import { findLifespan, type PlaneCheckpoint } from "./lifespan.js";
import { Survey } from "./survey.js";

type Growing = Extract<Verdict, { outcome: "growing" }>;

/** Generations between two rounds of parking ships, taking checkpoints and minding the limits. */
const ROUND = 32;
/** A checkpoint copies every tile, so one is taken only after this many updates for each. */
const UPDATES_PER_COPY = 8;
/** A run is first tried as a collection here, and again whenever it has become four times as long. */
const FIRST_COLLECTION_SEARCH = 4096;

/**
 * Runs a pattern on the plane until its ending is proved, its growth is recognised, or it cannot
 * have settled within the limits. Nearly every soup ends with its ships parked (fleet.ts) and its
 * tiles asleep, which is proof enough; survey.ts proves the rest, and homecoming.ts and
 * collection.ts what would take it long.
 */
export class PlaneAnalyzer implements Analyzer {
  readonly log = new PopulationLog();
  readonly checkpoints = new Checkpoints<PlaneCheckpoint>();
  private readonly plane: PlaneEngine;
  private readonly replay: PlaneEngine;
  private readonly catalogue: Catalogue;
  private readonly commonAsh: CommonAsh;
  private readonly fleet: Fleet;
  private readonly survey: Survey;
  private readonly growth: GrowthWatch;
  private readonly homecoming: Homecoming;
  private sources: SourceFinder | undefined;
  private collections: CollectionSearch | undefined;
  private updatesAtCheckpoint = 0;
  private tilesAtCleaning = 0;

  constructor(rule: Rule) {
    this.plane = createPlaneEngine(rule);
    this.replay = createPlaneEngine(rule);
    this.catalogue = catalogueFor(rule);
    this.commonAsh = new CommonAsh(this.catalogue);
    this.fleet = new Fleet(this.plane, this.catalogue);
    this.survey = new Survey(this.plane, this.log, this.catalogue);
    this.growth = new GrowthWatch(this.plane, this.fleet, this.log);
    this.homecoming = new Homecoming(this, this.fleet, this.catalogue);
    this.plane.onNewTile = (bounds, generation) => {
      this.fleet.noteNewTile(bounds, generation);
      this.growth.noteNewTile(bounds, generation);
    };
  }

  run(start: Start, limits: RunLimits, options: RunOptions): RunResult {
    const { plane, log } = this;
    for (const part of [
      log,
      this.checkpoints,
      this.fleet,
      this.survey,
      this.growth,
      this.homecoming,
    ])
      part.clear();
    plane.load(start);
    log.push(plane.population);
    this.takeCheckpoint();
    this.tilesAtCleaning = plane.tileCount;
    const horizon = new Horizon(
      log,
      limits.maxGenerations,
      populationLimit(limits, plane.population),
    );
    if (plane.population > horizon.maxPopulation) horizon.noteExcess(0);

    for (let searchAt = FIRST_COLLECTION_SEARCH; ; ) {
      const end = this.playRound(horizon);
      if (end instanceof Ending) return this.conclude(end, horizon, options);
      if (end) return this.concludeGrowing(end, options);
      const advice = horizon.advice();
      if (advice === "give up") return runResult(horizon.verdict, log);
      let found: Ending | SlowEnding | null = this.homecoming.look();
      if (advice === "last survey")
        found ??= this.survey.beginLast(this.fleet.ships, horizon.deadline);
      if (advice === "last search" || plane.generation >= searchAt) {
        found ??= this.findCollection(horizon);
        searchAt *= 4;
      }
      if (found instanceof Ending) return this.conclude(found, horizon, options);
      if (found) return resultOfSlowEnding(found, horizon, options);
      if (advice === "last search") return runResult(horizon.verdict, log);
      this.tidyUp();
    }
  }

  private playRound(horizon: Horizon): Ending | Growing | null {
    const { plane, fleet, log, survey, growth } = this;
    for (const last = plane.generation + ROUND; plane.generation < last; ) {
      if (plane.isEditable && !plane.isAsleep && fleet.isSteady) this.stride(last, horizon);
      else plane.step();
      const { generation, isEditable } = plane;
      if (isEditable) fleet.recall();
      const population = plane.population + fleet.populationAt(generation);
      log.push(population);
      if (population > horizon.maxPopulation) horizon.noteExcess(generation);
      if (isEditable && plane.isAsleep)
        return Ending.ofSleeping(this.catalogue.rule, plane, fleet.ships, this.commonAsh);
      const ending = population === survey.population ? survey.look() : null;
      if (ending) return ending;
      const period =
        generation === growth.nextLook && generation <= horizon.deadline ? growth.look() : null;
      if (period !== null) return { outcome: "growing", period, stoppedAt: generation };
    }
    return null;
  }

  /** Steps to a generation that may need a look, and logs those before it. */
  private stride(last: number, horizon: Horizon): void {
    const { plane, log } = this;
    const { nextLook } = this.growth;
    const parked = this.fleet.populationAt(plane.generation);
    const stop = nextLook > plane.generation && nextLook < last ? nextLook : last;
    const count = plane.stride(stop, this.survey.population - parked);
    const passed = plane.stridePopulations;
    const first = log.extend(count);
    const { values } = log;
    const { maxPopulation } = horizon;
    for (let i = 0; i < count; i++) {
      const population = passed[i]! + parked;
      if (population > maxPopulation) horizon.noteExcess(first + i);
      values[first + i] = population;
    }
  }

  private findCollection({ deadline }: Horizon): Ending | SlowEnding | null {
    if (!isSteady(this.log)) return null;
    this.collections ??= new CollectionSearch(this.catalogue);
    return this.collections.find(this.fleet.allCells(), this.plane.generation, deadline);
  }

  private tidyUp(): void {
    const { plane, fleet } = this;
    reportProgress("stepping", plane.generation);
    fleet.sweep();
    if (plane.tileCount > 2 * this.tilesAtCleaning + 64) {
      plane.removeEmptyTiles();
      this.tilesAtCleaning = plane.tileCount;
    }
    if (plane.tileUpdates - this.updatesAtCheckpoint >= UPDATES_PER_COPY * plane.tileCount)
      this.takeCheckpoint();
    this.survey.renewIfDue(fleet.ships);
  }

  private takeCheckpoint(): void {
    const { plane, fleet } = this;
    const { generation } = plane;
    this.checkpoints.take((old) => ({
      generation,
      snapshot: plane.save(old?.snapshot),
      parked: fleet.ships,
    }));
    this.updatesAtCheckpoint = plane.tileUpdates;
  }

  private conclude(ending: Ending, horizon: Horizon, options: RunOptions): RunResult {
    const lifespan = findLifespan(ending, this, this.replay);
    return resultOfEnding(ending, lifespan, horizon, this.catalogue, options);
  }

  private concludeGrowing(verdict: Growing, options: RunOptions): RunResult {
    const result = runResult(verdict, this.log);
    if (!options.census) return result;
    this.sources ??= new SourceFinder(this.catalogue);
    return {
      ...result,
      growth: this.sources.find(this.fleet.allCells(), this.log, verdict.period),
    };
  }
}
