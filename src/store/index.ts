// The store keeps results in folders. Locks, drafts, the user's files and older formats are its own
// concern, and callers see only these verbs:
//
//   open     openResults, openSoFar
//   write    writeResults, which lends a writer to append, copy and checkpoint runs;
//            inspectFolder only says what it would find
//   derive   writeDerivedFile, for reports and exports
//
// Workers make rows and totals without a folder. They import what they need directly, which
// keeps their start-up short.

export { removeDerivedFiles, writeDerivedFile } from "./derived-files.js";
export { DamagedFileError, MANIFEST_FILE } from "./files/checksums.js";
export { makeFolders } from "./files/folders.js";
export { withLock } from "./files/lock.js";
export { RESUME, WORK_FOLDER } from "./files/output-file.js";
export { writeNamedFile } from "./files/replace-file.js";
export {
  openResults,
  openSoFar,
  type ResultFolder,
  type Row,
  requireManifest,
  resultFolder,
} from "./folder.js";
export { mayHaveMetPopulationLimit, metGenerationLimit } from "./limits-met.js";
export {
  readManifest,
  type Unsettled,
  versionWarning,
} from "./manifest.js";
export { reusableCondition } from "./migrations/format-2.js";
export { conditionsOf, isOldFormat } from "./migrations/index.js";
export { lacksImports } from "./migrations/manifests.js";
export { isResultFolder } from "./own-files.js";
export { type SavedCondition, type SavedFolder, savedFolder } from "./saved.js";
export { MOST_SHARDS, runsOfShard, type Shard } from "./shards.js";
export { verifyFolder } from "./summaries.js";
export type { Chunk, Span } from "./writing/chunk.js";
export { inspectFolder } from "./writing/inspect.js";
export { removeShard } from "./writing/reset.js";
export { type FinishedRun, reserveFolder, writeResults } from "./writing/write-results.js";
export type { ResultWriter } from "./writing/writer.js";
