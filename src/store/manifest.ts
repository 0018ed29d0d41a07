import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { columnsOf } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { planOfStored, storedPlan } from "../experiment/rule-tables.js";
import { VERSION } from "../package.js";
import { DamagedFileError, type FileRecord, MANIFEST_FILE } from "./files/checksums.js";
import { saveFile } from "./files/output-file.js";
import { faultOfManifest } from "./manifest-schema.js";
import {
  currentPlan,
  FORMAT_VERSION,
  filesOfManifest,
  findEditWithoutDigest,
  hasDigest,
} from "./migrations/manifests.js";
import type { Shard } from "./shards.js";
import { filesOf, type PerFile, tableOf } from "./tables/file-names.js";
import { finishSwap } from "./writing/swap.js";

/** How many runs each limit stopped. */
export interface Unsettled {
  max_generations: number;
  max_population: number;
}

interface ManifestBase {
  readonly format_version: number;
  /** The release that started the folder. */
  readonly lifelab_version: string;
  readonly shard: Shard | null;
  /** A digest of `experiment` and `shard`. Format 1 lacks this key and the next. */
  readonly seal?: string;
  readonly columns?: PerFile<readonly string[]>;
  readonly experiment: Plan;
}

export interface RunningManifest extends ManifestBase {
  readonly status: "running";
  readonly timings: { readonly started: string };
}

export interface CompleteManifest extends ManifestBase {
  readonly status: "complete";
  /** `seconds` is the time spent running, summed over resumptions and shards. */
  readonly timings: {
    readonly started: string;
    readonly finished: string;
    readonly seconds: number;
  };
  readonly unsettled: Readonly<Unsettled>;
  readonly files: PerFile<FileRecord>;
}

export type Manifest = RunningManifest | CompleteManifest;

export function newManifest(experiment: Plan, shard: Shard | null): RunningManifest {
  const tables = filesOf(experiment, shard !== null).flatMap((name) => tableOf(name) ?? []);
  return {
    format_version: FORMAT_VERSION,
    status: "running",
    lifelab_version: VERSION,
    timings: { started: new Date().toISOString() },
    shard,
    seal: digestOf(experiment, shard),
    columns: Object.fromEntries(
      tables.map((table) => [`${table}.csv`, columnsOf(experiment, table)]),
    ),
    experiment,
  };
}

/** Takes over the name and the expectations of an equal experiment. */
export function withLabelsOf<M extends Manifest>(manifest: M, experiment: Plan): M {
  return { ...manifest, seal: digestOf(experiment, manifest.shard), experiment };
}

/** The digest shows that a manifest was edited. It is not a signature, since anyone can compute it. */
function digestOf(plan: Plan, shard: Shard | null): string {
  const { conditions, ...rest } = storedPlan(plan);
  const digest = createHash("sha256").update(JSON.stringify([shard, rest]));
  for (let i = 0; i < conditions.length; i += 1024) {
    digest.update(JSON.stringify(conditions.slice(i, i + 1024)));
  }
  return digest.digest("hex");
}

/**
 * The folder's manifest, finished or not; null if it has none. If it is to be compared with a plan,
 * pass that as `wanted`.
 */
export function readManifest(dir: string, wanted?: Plan): Manifest | null {
  finishSwap(dir);
  const path = join(dir, MANIFEST_FILE);
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return null;
    throw new InputError(`${path} cannot be read: ${message}.`);
  }
  const found = parseJson(path, text);
  if (!Number.isInteger(found?.format_version)) {
    throw new InputError(
      `${path} is not lifelab's: it has no format_version. Name another folder.`,
    );
  }
  if (found!.format_version > FORMAT_VERSION) {
    throw new InputError(
      `${path} has format_version ${found!.format_version}, which is newer than the ` +
        `${FORMAT_VERSION} that lifelab ${VERSION} reads. Upgrade lifelab to use this folder.`,
    );
  }
  const fault = faultOfManifest(found!) ?? findEdit(dir, found!);
  if (fault) throw new DamagedFileError(path, fault);
  const { experiment, format_version: format } = found!;
  const plan = format < FORMAT_VERSION ? currentPlan(experiment, wanted) : planOfStored(experiment);
  return plan === experiment ? found : withLabelsOf(found!, plan);
}

/** What shows that a well-formed manifest was edited, as a clause for a message. */
function findEdit(dir: string, manifest: Manifest): string | null {
  if (!hasDigest(manifest)) {
    return findEditOfFiles(manifest) ?? findEditWithoutDigest(dir, manifest);
  }
  return manifest.seal === digestOf(manifest.experiment, manifest.shard)
    ? findEditOfFiles(manifest)
    : "its experiment has been edited since lifelab wrote it, and may not describe the tables";
}

function findEditOfFiles(manifest: Manifest): string | null {
  if (manifest.status === "running") return null;
  const [listed, expected] = [Object.keys(manifest.files), filesOfManifest(manifest)];
  if (listed.sort().join() === expected.sort().join()) return null;
  return `its "files" are not those of its experiment, which are ${expected.join(", ")}`;
}

function parseJson(path: string, text: string): Manifest | null {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch {
    throw new DamagedFileError(path, "it is not valid JSON");
  }
}

export function writeManifest(dir: string, manifest: Manifest): Promise<void> {
  return saveFile(dir, MANIFEST_FILE, manifestText(manifest));
}

/** The manifest as JSON, with one line for each pattern and condition, since there may be many. */
function* manifestText({ experiment, ...head }: Manifest): Generator<string> {
  yield `${JSON.stringify(head, null, 2).slice(0, -2)},\n  "experiment": {`;
  for (const [position, [key, value]] of Object.entries(storedPlan(experiment)).entries()) {
    yield `${position > 0 ? "," : ""}\n    "${key}": `;
    if (Array.isArray(value) && value.length > 0) {
      for (const [index, item] of value.entries()) {
        yield `${index > 0 ? "," : "["}\n      ${JSON.stringify(item)}`;
      }
      yield "\n    ]";
    } else {
      yield JSON.stringify(value);
    }
  }
  yield "\n  }\n}\n";
}

/** The warning for a folder that another release began, if one did. */
export function versionWarning(dir: string, manifest: Manifest): string | null {
  if (manifest.lifelab_version === VERSION) return null;
  return `${dir} was written by another version, lifelab ${manifest.lifelab_version}; this is ${VERSION}.`;
}
