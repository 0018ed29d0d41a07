// A rule in words, and how two differ, read off their tables so that any notation will do.
import { MOORE, NEIGHBOURHOODS, type Neighbourhood } from "../../core/notation/neighbourhoods.js";
import {
  CENTRE,
  type CountRange,
  countBits,
  is3x3,
  isTable,
  type LargerThanLifeRule,
  type Rule,
  type Rule3x3,
} from "../../core/rule.js";
import { counted, listed } from "../wording.js";

const HALVES = [
  {
    centre: 0,
    does: "a dead cell is born",
    fails: "a dead cell is not born",
    never: "no cell is born",
  },
  {
    centre: CENTRE,
    does: "a live cell survives",
    fails: "a live cell dies",
    never: "no cell survives",
  },
] as const;

/** The smallest whose cells decide the next state. */
function neighbourhoodOf({ table }: Rule3x3): Neighbourhood {
  return NEIGHBOURHOODS.findLast(({ mask }) =>
    table.every((next, index) => next === table[index & (mask | CENTRE)]),
  )!;
}

/** "with 2 or 3 live neighbours": the counts at which a test holds for all arrangements, or some. */
function countsWhere(
  { mask }: Neighbourhood,
  centre: number,
  holds: (index: number) => boolean,
): string | null {
  const byCount = Array.from({ length: countBits(mask) + 1 }, () => new Set<boolean>());
  for (let index = 0; index < 512; index++) {
    if ((index & ~mask) === 0) byCount[countBits(index)]!.add(holds(index | centre));
  }
  const [all, some] = [1, 2].map((kinds) =>
    byCount.flatMap((found, count) =>
      found.has(true) && found.size === kinds ? [String(count)] : [],
    ),
  ) as [string[], string[]];
  const parts = [
    ...(all.length > 0 ? [listed(all, Infinity, "or")] : []),
    ...(some.length > 0 ? [`some arrangements of ${listed(some, Infinity, "or")}`] : []),
  ];
  if (parts.length === 0) return null;
  return `with ${parts.join(", or with ")} live neighbour${/(^|of )1$/.test(parts.at(-1)!) ? "" : "s"}`;
}

function fadingOf(rule: Rule): string {
  const fading = rule.states - 2;
  return fading > 0
    ? `a dying cell lingers for ${counted(fading, "generation")}`
    : "a dying cell is gone at once";
}

/** "a dead cell is born with 3 live neighbours; a live cell survives with 2 or 3 live neighbours". */
export function ruleInWords(rule: Rule): string {
  if (isTable(rule)) {
    const neighbours = rule.tree.cells.length - 1;
    return `a cell has one of ${rule.states} states, and a table gives its next state from its own and those of ${neighbours} neighbours`;
  }
  if (!is3x3(rule)) return countsInWords(rule);
  const near = neighbourhoodOf(rule);
  const clauses: string[] = HALVES.map(({ centre, does, never }) => {
    const counts = countsWhere(near, centre, (index) => rule.table[index] === 1);
    return counts ? `${does} ${counts}` : never;
  });
  if (near !== MOORE)
    clauses.push(`only the ${countBits(near.mask)} ${near.name} neighbours count`);
  if (rule.states > 2) clauses.push(fadingOf(rule));
  return clauses.join("; ");
}

function countsInWords(rule: LargerThanLifeRule): string {
  const { weights, stateWeights, reach } = rule;
  const spell = (ranges: readonly CountRange[]): string[] =>
    ranges.map(([least, most]) => (least === most ? `${least}` : `${least} to ${most}`));
  const clauses: string[] = HALVES.map(({ centre, does, never }) => {
    const counts = spell(centre ? rule.survival : rule.birth);
    return counts.length > 0 ? `${does} with a count of ${listed(counts, Infinity, "or")}` : never;
  });
  const isPlain = stateWeights.join() === "0,1" && weights.every((weight) => weight >> 1 === 0);
  const cells = weights.reduce((sum, weight) => sum + Number(weight !== 0), 0);
  const among = `among ${counted(cells, "cell")} up to ${reach} away`;
  clauses.push(
    isPlain && weights[weights.length >> 1] === 1
      ? `a cell counts the live ones ${among}, itself included`
      : `a cell's count is a weighted sum of the live ones ${among}`,
  );
  if (rule.states > 2) clauses.push(fadingOf(rule));
  return clauses.join("; ");
}

/** What happens under `rule` and not under `other`. Null if they count other neighbours. */
export function differenceInWords(rule: Rule, other: Rule): string | null {
  if (!is3x3(rule) || !is3x3(other)) return null;
  const near = neighbourhoodOf(rule);
  if (near !== neighbourhoodOf(other)) return null;
  const clauses = HALVES.flatMap(({ centre, does, fails }) =>
    [does, fails].flatMap((event) => {
      const next = Number(event === does);
      const counts = countsWhere(
        near,
        centre,
        (i) => rule.table[i] === next && other.table[i] !== next,
      );
      return counts ? [`${event} ${counts}`] : [];
    }),
  );
  if (rule.states !== other.states) clauses.push(fadingOf(rule));
  return clauses.length > 0 ? clauses.join("; ") : null;
}
