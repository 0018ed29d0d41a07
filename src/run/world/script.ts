// A user's own measure: a module whose default export takes a world that can only be read.

import { type Measure, scriptName } from "../../analysis/observation/measures/index.js";
import type { Scene } from "../../analysis/observation/scene.js";
import type { Cells } from "../../core/cells.js";
import { InputError } from "../../core/support/input-error.js";
import type { Tree } from "../../core/tree/tree.js";
import { DEFAULT_LIMITS } from "../../core/verdict.js";
import { describe } from "./arguments.js";
import { ScriptFile } from "./script-file.js";
import { contentsOf, type Origin, type State } from "./state.js";
import { ReadonlyWorld } from "./world.js";

/** The default export of a measure's script. Null leaves the field empty. */
export type MeasureScript = (world: ReadonlyWorld) => number | null;

/** Runs the module. Its faults, now or in `take`, are input errors that call it `shownPath`. */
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
    take(scene) {
      let value: unknown;
      try {
        value = script(new ObservedWorld(new SceneState(scene)));
      } catch (error) {
        throw file.fault(`at generation ${scene.generation}, it threw`, error, script);
      }
      if (value === null) return null;
      // Adding 0 makes -0 plain.
      if (Number.isFinite(value)) return Number(value) + 0;
      // Left unheard, its rejection would end the process.
      if (value instanceof Promise) value.catch(() => {});
      throw new InputError(
        `${file.placeOf(script)}: at generation ${scene.generation}, it returned ` +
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

/** The scene moves on, and takes the world with it. */
class SceneState implements State {
  readonly origin: Origin;

  constructor(private readonly scene: Scene) {
    const { setting, id } = scene;
    this.origin = { name: id ?? "pattern", setting, id, limits: DEFAULT_LIMITS, warnings: [] };
  }

  get generation(): number {
    return this.scene.generation;
  }

  get population(): number {
    return this.scene.engine.population;
  }

  get(x: number, y: number): number {
    return this.scene.imprint.stateAt(x, y);
  }

  cells(): Cells | Tree {
    return contentsOf(this.scene.engine, this.scene.setting);
  }
}
