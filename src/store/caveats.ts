// What a user should know before trusting or opening a finished folder.
import { grouped, percent } from "../core/support/messages.js";
import { SPREADSHEET_ROWS } from "../experiment/limits.js";
import { lastOf } from "../experiment/strides.js";
import type { CompleteManifest, Unsettled } from "./manifest.js";
import { runsInFolder } from "./shards.js";
import { entriesOf } from "./tables/file-names.js";

export function caveatsOf(manifest: CompleteManifest): string[] {
  const { observe, limits } = manifest.experiment;
  // A run that is observed has done its job once it reaches the last observed generation.
  const isObservedOnly = observe && limits.maxGenerations <= lastOf(observe.at);
  const reached = (["max_generations", "max_population"] as const).filter(
    (limit) => manifest.unsettled[limit] > 0 && !(limit === "max_generations" && isObservedOnly),
  );
  return [...reached.map((limit) => unsettledText(manifest, limit)), ...overlongTexts(manifest)];
}

function unsettledText(manifest: CompleteManifest, limit: keyof Unsettled): string {
  const { experiment, shard } = manifest;
  const { maxGenerations, maxPopulation } = experiment.limits;
  const value = limit === "max_generations" ? maxGenerations : maxPopulation;
  const [count, runs] = [manifest.unsettled[limit], runsInFolder(experiment, shard)];
  const subject = `${grouped(count)} of ${grouped(runs)} ${runs === 1 ? "run" : "runs"}`;
  const bias = count < runs ? " Mean lifespans leave such runs out, and so are biased." : "";
  const unobserved =
    experiment.observe && limit === "max_population"
      ? " They are taken to be exploding, and have no observations from there on; a low " +
        "max_generations lets a breeder be followed further."
      : "";
  return (
    `${subject} (${percent(count, runs)}) ${count === 1 ? "is" : "are"} unsettled, stopped by ` +
    `${limit}${value === null ? "" : ` (${value})`}.${bias} Raise ${limit} to follow them further.` +
    unobserved
  );
}

function overlongTexts({ files, shard }: CompleteManifest): string[] {
  return entriesOf(files)
    .filter(([, { rows }]) => !shard && rows + 1 > SPREADSHEET_ROWS)
    .map(
      ([name, { rows }]) =>
        `${name} has ${grouped(rows + 1)} rows, and a spreadsheet opens only the first ` +
        `${grouped(SPREADSHEET_ROWS)}. lifelab export --to xlsx continues it on further sheets.`,
    );
}
