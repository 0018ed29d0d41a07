import { extname } from "node:path";
import { gridName } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import { gridSuffix } from "../../core/notation/parse-grid.js";
import type { Setting } from "../../core/setting.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { goesFar } from "../../engines/create-engine.js";
import { checkTextSize } from "../../formats/write-plaintext.js";
import type { RunChoice } from "../../store/run-choice.js";
import type { PatternFlags } from "../pattern-flags.js";
import { warn } from "../terminal.js";

const FORMATS = ["text", "rle", "cells", "mc", "png", "gif"] as const;
export type Format = (typeof FORMATS)[number];
export type Output = Format | "play";

export const DEFAULT_TICK = 20;

export interface ShowFlags extends PatternFlags {
  readonly source: string;
  readonly run?: RunChoice | undefined;
  readonly flip?: number | undefined;
  readonly generation?: number | "final" | undefined;
  readonly format?: Format | undefined;
  readonly output?: string | undefined;
  readonly "cell-size"?: number | undefined;
  readonly whole?: boolean | undefined;
  readonly from?: number | undefined;
  readonly step?: number | undefined;
  readonly play?: boolean | undefined;
  readonly tick?: number | undefined;
}

const CHOICES = "text, rle, cells, mc, png or gif";

function formatNamed(name: string): Format | undefined {
  const lower = name.toLowerCase();
  return lower === "txt" ? "text" : FORMATS.find((format) => format === lower);
}

export function parseFormat(text: string): Format {
  const format = formatNamed(text);
  if (format) return format;
  throw new InputError(`--format takes ${CHOICES}, not "${text}".`);
}

/** The file to write, or null for standard output. */
export function outputFile({ output }: ShowFlags): string | null {
  return output === undefined || output === "-" ? null : output;
}

export function chooseOutput(flags: ShowFlags): Output {
  if (flags.play) return "play";
  const file = outputFile(flags);
  const extension = file === null ? "" : extname(file);
  const format = flags.format ?? (extension === "" ? "text" : formatNamed(extension.slice(1)));
  if (format) return format;
  throw new InputError(
    `${file}: lifelab writes no ${extension} files. Name another file, or add --format ${CHOICES}.`,
  );
}

/** The flags that only some outputs have a use for. */
const USED_BY: Readonly<Partial<Record<keyof ShowFlags, readonly Output[]>>> = {
  format: FORMATS,
  output: FORMATS,
  "cell-size": ["png", "gif"],
  whole: ["png", "gif", "play"],
  from: ["gif"],
  step: ["gif", "play"],
  tick: ["gif", "play"],
};

export function checkFlags(flags: ShowFlags, output: Output): void {
  const spelled = (use: Output): string => (use === "play" ? "--play" : `--format ${use}`);
  for (const [name, uses] of Object.entries(USED_BY)) {
    if (flags[name as keyof ShowFlags] === undefined || uses.includes(output)) continue;
    const remedy = uses === FORMATS ? "drop --play" : `use ${uses.map(spelled).join(" or ")}`;
    throw new InputError(`--${name} does not apply to ${spelled(output)}. Drop it, or ${remedy}.`);
  }
  if (output === "play" && (!process.stdout.isTTY || process.env.TERM === "dumb")) {
    throw new InputError("--play needs a terminal to draw on. For a file, use -o FILE.gif.");
  }
  if ((output === "png" || output === "gif") && !outputFile(flags) && process.stdout.isTTY) {
    throw new InputError(
      `a ${output.toUpperCase()} would garble the terminal. Add -o FILE.${output}.`,
    );
  }
}

export function lastGeneration(setting: Setting): number {
  return goesFar(setting) ? LIMITS.farGenerations : LIMITS.generations;
}

/** The checks that depend on the rule and the grid, and so must follow reading the pattern. */
export function checkSetting(setting: Setting, flags: ShowFlags, output: Output): void {
  const { rule, grid, chances } = setting;
  for (const name of ["generation", "from", "step"] as const) {
    if (Number(flags[name]) > lastGeneration(setting)) {
      throw new InputError(
        `--${name} goes beyond ${grouped(LIMITS.generations)} only in a two-state rule on the ` +
          `plane, with the 3x3 neighbourhood, and this is ${rule.name} on ${gridName(grid)}.`,
      );
    }
  }
  if (rule.states > 2 && (output === "cells" || output === "mc")) {
    throw new InputError(
      `--format ${output} is for two states, and ${rule.name} has ${rule.states}. Use --format rle.`,
    );
  }
  if (grid.kind === "plane") return;
  if (flags.whole) {
    throw new InputError("--whole applies to the plane: a bounded grid is shown whole. Drop it.");
  }
  if (output === "text" || output === "cells") checkTextSize(grid);
  if (output !== "rle" && output !== "mc") return;
  if (gridSuffix(grid) === "") {
    warn(`Golly has no ${grid.kind}, and will run the file on the plane. lifelab reads its grid.`);
  }
  if (chances)
    warn(
      "the file cannot record random updates, so a program that opens it will run without them.",
    );
}
