// The shape of a manifest. A folder may come from anyone, so it is validated before use.
import { z } from "zod";
import { LIMITS } from "../core/limits.js";
import { SYMMETRIES } from "../core/soup.js";
import { type ChanceColumn, EXTRA_AXES, isChanceColumn } from "../experiment/axes.js";
import { CHECKED_TABLES } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { PART_KEYS } from "../experiment/starts/arrangement.js";
import { patternIndices } from "../experiment/starts.js";
import type { Manifest } from "./manifest.js";
import { hasDigest } from "./migrations/manifests.js";
import { MOST_SHARDS } from "./shards.js";

const count = z.int().min(0);
const positive = z.int().min(1);
const fraction = z.number().min(0).max(1);
const traced = z.union([count, z.literal("all")]);
const value = z.union([z.string(), z.number(), z.null()]);
const wanted = z.union([
  value,
  z.object({ min: z.number().optional(), max: z.number().optional() }),
]);

const strides = z.array(z.tuple([z.int(), z.int(), positive])).min(1);
const combined = z.object({ name: z.string(), patterns: z.array(count).min(1), mostCells: count });

const start = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("pattern"), pattern: count, left: z.int(), top: z.int() }),
  z.object({
    kind: z.literal("soup"),
    width: positive,
    height: positive,
    density: fraction,
    symmetry: z.enum(SYMMETRIES),
    states: z
      .array(positive.max(LIMITS.states - 1))
      .min(1)
      .optional(),
  }),
  z.object({ kind: z.literal("family"), family: z.object({ kind: z.string() }) }),
  combined.extend({ kind: z.literal("collisions"), members: positive }),
  combined.extend({
    kind: z.literal("parts"),
    parts: z.array(z.record(z.enum(PART_KEYS), strides)),
    left: z.int(),
    top: z.int(),
  }),
]);

const chanceColumn = z.string().refine(isChanceColumn) as z.ZodType<ChanceColumn, ChanceColumn>;

const condition = z.object({
  rule: z.string(),
  grid: z.string(),
  // A table is listed in ruleTables instead.
  table: z.never().optional(),
  start,
  chances: z.partialRecord(chanceColumn, fraction).optional(),
  firstRun: positive,
  runs: positive,
});

const format1Plan = z.strictObject({
  name: z.string(),
  seed: z.string().min(1),
  limits: z.object({
    maxGenerations: count.max(LIMITS.generations),
    maxPopulation: positive.max(LIMITS.population).nullable(),
  }),
  series: z.union([z.literal(false), z.object({ runs: traced, every: positive })]),
  census: z.boolean(),
  patterns: z.array(
    z.union([
      z.object({ name: z.string(), rle: z.string() }),
      z.object({ name: z.string(), macrocell: z.string() }),
    ]),
  ),
  // These are checked one by one, since zod would copy the whole list, which may be very long.
  conditions: z.array(z.unknown()).min(1),
  expect: z.array(
    z.object({
      table: z.enum(CHECKED_TABLES),
      where: z.record(z.string(), value),
      column: z.string(),
      expected: wanted,
      source: z.string(),
    }),
  ),
});

const plan = format1Plan.extend({
  observe: z
    .object({
      at: z.array(z.tuple([count, positive, positive])).min(1),
      measures: z.array(z.string()),
      scripts: z.array(
        z.object({
          name: z.string(),
          path: z.string(),
          digest: z.string(),
          imports: z.array(z.object({ name: z.string(), digest: z.string() })).optional(),
        }),
      ),
      runs: traced,
    })
    .optional(),
  perturb: z.object({ flips: positive }).optional(),
  keep: z.array(z.object({ tests: z.array(z.tuple([z.string(), wanted])) })).optional(),
  extraAxes: z.array(z.enum(EXTRA_AXES).or(chanceColumn)).optional(),
  // Format 2 has this in place of extraAxes.
  optionalColumns: z.array(z.string()).optional(),
  description: z.string().optional(),
  ruleTables: z.array(z.object({ name: z.string(), text: z.string() })).optional(),
  ruleNames: z.record(z.string(), z.string()).optional(),
});

const head = z.object({
  format_version: positive,
  status: z.enum(["running", "complete"]),
  lifelab_version: z.string(),
  timings: z.object({ started: z.string() }),
  shard: z
    .object({ index: positive, count: positive.max(MOST_SHARDS) })
    .refine(({ index, count }) => index <= count)
    .nullable(),
});

const completion = z.object({
  timings: z.object({ finished: z.string(), seconds: z.number().min(0) }),
  unsettled: z.object({ max_generations: count, max_population: count }),
  files: z.record(z.string(), z.object({ rows: count, bytes: count, crc32: count })),
});

const withDigest = z.object({
  seal: z.string(),
  columns: z.record(z.string(), z.array(z.string())),
  experiment: plan,
});

const withoutDigest = z.object({ seal: z.never().optional(), experiment: format1Plan });

/** What is malformed in a manifest, as a clause for a message. */
export function faultOfManifest(found: Manifest): string | null {
  return (
    faultOf(head, found) ??
    faultOf(hasDigest(found) ? withDigest : withoutDigest, found) ??
    (found.status === "complete" ? faultOf(completion, found) : null) ??
    faultOfConditions(found.experiment)
  );
}

function faultOf(schema: z.ZodType, found: unknown, base: PropertyKey[] = []): string | null {
  const issue = schema.safeParse(found).error?.issues[0];
  return issue ? malformed([...base, ...issue.path]) : null;
}

function malformed(path: PropertyKey[]): string {
  return `its "${z.core.toDotPath(path)}" is missing or malformed`;
}

function faultOfConditions({ conditions, patterns }: Plan): string | null {
  let nextRun = 1;
  for (const [index, each] of conditions.entries()) {
    const path = ["experiment", "conditions", index];
    const fault = faultOf(condition, each, path);
    if (fault) return fault;
    if (each.firstRun !== nextRun) return malformed([...path, "firstRun"]);
    if (patternIndices(each.start).some((pattern) => !patterns[pattern])) {
      return malformed([...path, "start", "pattern"]);
    }
    nextRun += each.runs;
  }
  return null;
}
