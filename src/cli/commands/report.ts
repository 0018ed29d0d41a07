import { counted, grouped } from "../../core/support/messages.js";
import { writeReport } from "../../report/report.js";
import { joinResults } from "../../report/study/join.js";
import { openSoFar } from "../../store/index.js";
import { defineCommand, EXIT } from "../command.js";
import { exitOnSignal } from "../interruption.js";
import { showingProgress } from "../progress.js";
import { openFolders, withFolders } from "../result-folders.js";
import { inform, print, warn } from "../terminal.js";

export const command = defineCommand({
  options: withFolders,

  async run(flags) {
    const { folders, output } = await openFolders(flags, openSoFar);
    exitOnSignal();
    const { page, charts } = await showingProgress("Writing the report", (activity) =>
      writeReport(joinResults(folders.map((folder) => activity.watch(folder))), output),
    );
    print(page);
    for (const { dir, runs } of folders.filter(({ finished }) => !finished)) {
      warn(
        `${dir} is unfinished. The report covers the ${counted(runs, "run", grouped)} done so far.`,
      );
    }
    if (charts) inform(`Its charts are also in ${charts}, as SVG.`);
    return EXIT.ok;
  },
});
