import { mergeShards } from "../../run/merge.js";
import { closeRun } from "../closing.js";
import { defineCommand } from "../command.js";
import { FORCE, QUIET, sameCommand } from "../experiment-options.js";
import { textFlag } from "../flags.js";
import { interruptibly } from "../interruption.js";
import { checkJunitPath, JUNIT, removeEarlierReport } from "../junit-file.js";
import { progressDisplay } from "../progress.js";
import { expandFolders } from "../result-folders.js";
import { warn } from "../terminal.js";

export const command = defineCommand({
  beforeParsing: removeEarlierReport,

  options: (parser) =>
    parser
      .positional("shards", {
        type: "string",
        array: true,
        demandOption: true,
        describe: "The folders of all shards, in any order, or globs for them",
      })
      .options({
        out: { ...textFlag("out", "The result folder"), demandOption: true },
        force: FORCE,
        junit: JUNIT,
        quiet: QUIET,
      }),

  run({ shards, out, force, junit, quiet }) {
    return interruptibly(
      async (signal) => {
        if (junit !== undefined) checkJunitPath(junit, out);
        const folders = await expandFolders(shards);
        const { update: onProgress, stop } = progressDisplay(quiet);
        const options = { out, force, signal, onProgress, onWarning: warn };
        return closeRun(await mergeShards(folders, options).finally(stop), { quiet, junit });
      },
      () => `Interrupted. The shards are unchanged: run ${sameCommand(force)} to merge them.`,
    );
  },
});
