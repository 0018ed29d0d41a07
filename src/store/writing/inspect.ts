// Whether an experiment may be written into a folder. Nothing here changes the folder.
import { existsSync, statSync } from "node:fs";
import { InputError } from "../../core/support/input-error.js";
import { writing } from "../../core/support/write-error.js";
import { enlargement } from "../../experiment/enlargement.js";
import { describeDifference } from "../../experiment/identity.js";
import type { Plan } from "../../experiment/plan.js";
import { MANIFEST_FILE } from "../files/checksums.js";
import { WORK_FOLDER } from "../files/output-file.js";
import { type Manifest, readManifest } from "../manifest.js";
import { checkNamesAreFree, isResultFolder, KEPT_FILE_NAME, namesIn } from "../own-files.js";
import type { Shard } from "../shards.js";
import { filesOf } from "../tables/file-names.js";

/** An experiment, or a shard of one, and the folder that is to hold it. */
export interface FolderRequest {
  readonly dir: string;
  readonly plan: Plan;
  readonly shard: Shard | null;
  /** Replace whatever results the folder holds. */
  readonly force: boolean;
  /** Accept a folder that holds a smaller experiment. */
  readonly extend?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onWarning?: ((warning: string) => void) | undefined;
}

/** A folder that holds only these counts as empty. */
const IGNORED = new Set([WORK_FOLDER, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"]);

/**
 * Returns the folder's manifest if it holds this experiment, or one that `extend` may enlarge. Returns
 * null if the experiment is to start from its first run, and throws if the folder must not be used.
 */
export function inspectFolder({ dir, plan, shard, force, extend }: FolderRequest): Manifest | null {
  if (!existsSync(dir)) return null;
  if (!statSync(dir).isDirectory()) {
    throw new InputError(`${dir} is a file, not a folder. Choose another --out.`);
  }
  const names = writing(dir, () => namesIn(dir));
  if (force) {
    checkNamesAreFree(dir, [MANIFEST_FILE, ...filesOf(plan, shard !== null)]);
    return null;
  }
  const found = readManifest(dir, plan);
  if (!found) {
    const other = names.find((name) => !IGNORED.has(name) && !KEPT_FILE_NAME.test(name));
    if (other === undefined) return null;
    const effect = isResultFolder(dir) ? "replace the tables there" : "write beside what is there";
    throw new InputError(
      `${dir} is not empty and not a result folder: it holds ${other} and no ${MANIFEST_FILE}. ` +
        `Choose another --out, or add --force to ${effect}.`,
    );
  }
  const difference = describeDifference(found.experiment, plan);
  if (difference) {
    const larger = shard || found.shard ? null : enlargement(found.experiment, plan);
    const loss = larger && "loss" in larger ? larger.loss : null;
    if (extend && loss) throw refusal(dir, `results that --extend would lose: ${loss}`);
    const advice = larger && !loss ? "Add --extend to keep its work, choose" : "Choose";
    if (!extend || !larger) throw refusal(dir, `a different experiment: ${difference}`, advice);
  }
  if (shardName(found.shard) !== shardName(shard)) {
    throw refusal(dir, `${shardName(found.shard)} of this experiment, not ${shardName(shard)}`);
  }
  return found;
}

function shardName(shard: Shard | null): string {
  return shard ? `shard ${shard.index}/${shard.count}` : "the whole";
}

function refusal(dir: string, content: string, advice = "Choose"): InputError {
  return new InputError(
    `${dir} holds ${content}. ${advice} another --out, or add --force to start over.`,
  );
}
