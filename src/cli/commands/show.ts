import { LIMITS } from "../../core/limits.js";
import { defineCommand, EXIT } from "../command.js";
import { flag, integerFlag, parseIntegerOr, runFlag, textFlag } from "../flags.js";
import { withPatternFlags } from "../pattern-flags.js";
import { showingProgress } from "../progress.js";
import {
  checkFlags,
  checkSetting,
  chooseOutput,
  DEFAULT_TICK,
  lastGeneration,
  parseFormat,
} from "../show/options.js";
import { play } from "../show/player.js";
import { generationOf, loadSubject } from "../show/subject.js";
import { writeSubject } from "../show/write.js";

const GENERATIONS = { min: 0, max: LIMITS.farGenerations };

export const command = defineCommand({
  options: (parser) =>
    withPatternFlags(parser)
      .positional("source", {
        type: "string",
        demandOption: true,
        describe: "A pattern, or a result folder",
      })
      // Without this, yargs reads a lone "-" as a flag.
      .nargs("source", 1)
      .options({
        run: runFlag("Which run of the result folder: a number, or longest"),
        flip: integerFlag("flip", "Which avalanche of the run, from just after its flip"),
        generation: flag(
          "generation",
          "A number, or final; a GIF ends there and --play starts there [default: 0]",
          (text) => parseIntegerOr("final", "generation", text, GENERATIONS),
        ),
        format: flag(
          "format",
          "text, rle, cells, mc, png or gif [default: by -o's extension, else text]",
          parseFormat,
        ),
        output: { ...textFlag("output", "Write to this file"), alias: "o" },
        "cell-size": integerFlag("cell-size", "Pixels a cell [default: to suit the pattern]", {
          min: 1,
          max: 1000,
        }),
        whole: { type: "boolean", describe: "Keep escaping spaceships in the picture" },
        from: integerFlag("from", "The generation at which a GIF starts [default: 0]", GENERATIONS),
        step: integerFlag("step", "Generations a frame, in a GIF or --play", {
          ...GENERATIONS,
          min: 1,
        }),
        play: { type: "boolean", describe: "Animate in the terminal" },
        tick: integerFlag("tick", `Milliseconds a frame [default: ${DEFAULT_TICK}]`, {
          min: 0,
          max: 600_000,
        }),
      }),

  async run(flags) {
    const output = chooseOutput(flags);
    checkFlags(flags, output);
    const replay = await loadSubject(flags, output);
    checkSetting(replay, flags, output);
    if (output !== "play") {
      await writeSubject(replay, output, flags);
      return EXIT.ok;
    }
    return play(replay, {
      first: await showingProgress("Stepping", () => generationOf(replay, flags.generation ?? 0)),
      last: lastGeneration(replay),
      step: flags.step ?? 1,
      tick: flags.tick ?? DEFAULT_TICK,
      whole: flags.whole ?? false,
    });
  },
});
