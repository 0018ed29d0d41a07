// A user's own measure: a module whose default export takes a world that can only be read.

import { type Measure, scriptName } from "../../analysis/observation/measures/index.js";
import type { ObservedState } from "../../analysis/observation/observed-state.js";
import type { Cells, LiveCells } from "../../core/cells.js";
import { InputError } from "../../core/support/input-error.js";
import type { Tree } from "../../core/tree/tree.js";
import { DEFAULT_LIMITS } from "../../core/verdict.js";
import { describe } from "./arguments.js";
import { ScriptFile } from "./script-file.js";
import { contentsOf, type Origin, type State } from "./state.js";
import { ReadonlyWorld } from "./world.js";

/** The default export of a measure's script. Null leaves the field empty. */
export type MeasureScript = (world: ReadonlyWorld) => number | null;

/** Loads the module. Its errors, now or later, become input errors that call it `shownPath`. */
export async function loadScript(path: string, shownPath = path): Promise<Measure> {
  const file = new ScriptFile(path, shownPath);
  const script = await file.importDefault();
  if (typeof script !== "function") {
    throw new InputError(
      `${shownPath}: its default export is ${describe(script)}, and must be a function, ` +
        "as in: export default (world) => world.population",
    );
  }
  const name = scriptName(path);
  return {
    name,
    label: name,
    on: "any",
    whole: false,
    aperiodic: true,
    isScript: true,
    take(observed) {
      let value: unknown;
      try {
        value = script(new ObservedWorld(new LiveView(observed)));
      } catch (error) {
        throw file.fault(`at generation ${observed.generation}, it threw`, error, script);
      }
      if (value === null) return null;
      // Adding 0 turns -0 into 0.
      if (Number.isFinite(value)) return Number(value) + 0;
      // An unhandled rejection would end the process.
      if (value instanceof Promise) value.catch(() => {});
      throw new InputError(
        `${file.placeOf(script)}: at generation ${observed.generation}, it returned ` +
          `${describe(value)}. A measure must return a finite number, or null for no value.`,
      );
    },
  };
}

class ObservedWorld extends ReadonlyWorld {
  step(): never {
    throw readOnly("step");
  }

  set(): never {
    throw readOnly("set");
  }
}

function readOnly(method: string): InputError {
  return new InputError(`a measure's world is read-only. Call ${method} on world.clone().`);
}

/** A view of the observed run, which is valid only until that advances. */
class LiveView implements State {
  readonly origin: Origin;

  constructor(private readonly observed: ObservedState) {
    const { setting, id } = observed;
    this.origin = { name: id ?? "pattern", setting, id, limits: DEFAULT_LIMITS, warnings: [] };
  }

  get generation(): number {
    return this.observed.generation;
  }

  get population(): number {
    return this.observed.engine.population;
  }

  get(x: number, y: number): number {
    return this.observed.cellMap.stateAt(x, y);
  }

  liveCells(): LiveCells {
    return this.observed.engine;
  }

  cells(): Cells | Tree {
    return contentsOf(this.observed.engine, this.observed.setting);
  }
}
