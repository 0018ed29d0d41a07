// The catalogue of each family: one card for each set of objects that its members leave.
import { commonName } from "../../analysis/census/names.js";
import { settingOf } from "../../experiment/runs.js";
import { html, listOf, type Markup, remark } from "../markup.js";
import {
  type CatalogueEntry,
  type FamilyCatalogue,
  fewestCellsFirst,
} from "../study/catalogues.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, exact, listed, sentences } from "../wording.js";
import { type Card, cardList } from "./cards.js";
import type { RleEmbedder } from "./starts.js";

/** On the whole page. */
const MOST_CARDS = 120;
const OPEN_CARDS = 24;
const MOST_NAMED_KINDS = 6;

/** "2 × Block and Glider", or what happened instead. */
function resultText({ objects, example: { outcome, group } }: CatalogueEntry): string {
  if (objects === null) return outcome === "extinct" ? "nothing" : outcome;
  const { rule } = settingOf(group.planned);
  const kinds = objects.split(" ").map((word) => {
    const [apgcode, count] = word.split(":") as [string, string];
    return `${count === "1" ? "" : `${count} × `}${commonName(apgcode, rule) ?? apgcode}`;
  });
  return listed(kinds, MOST_NAMED_KINDS);
}

/** Beside the family's name, which already says so, collisions are called members. */
function membersText({ group, members }: FamilyCatalogue, isNamed = false): string {
  const noun = group.planned.start.kind === "collisions" && !isNamed ? "collision" : "member";
  return counted(members, members < group.runs ? `kept ${noun}` : noun);
}

/** A sentence about the largest family. */
export function catalogueFinding({ catalogues, groups }: Study): Markup | null {
  const [largest] = catalogues.toSorted((a, b) => b.members - a.members);
  if (!largest) return null;
  const { entries, group, isComplete } = largest;
  const ending = (outcome: string): number =>
    entries.find(({ example }) => example.outcome === outcome)?.members ?? 0;
  const [extinct, growing, unsettled] = [ending("extinct"), ending("growing"), ending("unsettled")];
  const others = largest.members - extinct - growing - unsettled;
  const results = entries.filter(({ objects }) => objects !== null);
  const sets = `${isComplete ? "" : "over "}${counted(results.length, results.length > 1 ? "different set" : "set")} of objects`;
  const clause = (count: number, one: string, many: string, rest: Markup | string): Markup[] =>
    count > 0 ? [html`<b>${exact(count)}</b> ${count === 1 ? one : many} ${rest}`] : [];
  const clauses = [
    ...clause(extinct, "leaves", "leave", "nothing"),
    ...clause(others, "leaves", "leave", html`<b>${sets}</b>`),
    ...clause(growing, "grows", "grow", "for ever"),
    ...clause(unsettled, "does", "do", "not settle within the limit"),
  ];
  const commonest = results.slice(0, 3).map((it) => `${resultText(it)} (${exact(it.members)})`);
  const more =
    isComplete && results.length > 1 && remark(`Left most often: ${commonest.join("; ")}.`);
  return html`Of the <a href="#catalogue">${membersText(largest, groups.length > 1)}</a>${groups.length > 1 && ` of ${group.label}`}, ${listOf(clauses)}.${more}`;
}

export async function catalogueBlocks(study: Study, rle: RleEmbedder): Promise<Markup[]> {
  const most = Math.floor(MOST_CARDS / study.catalogues.length);
  const blocks: Markup[] = [];
  for (const each of study.catalogues) {
    blocks.push(await catalogueBlock(study, each, shownEntries(each, most), rle));
  }
  return blocks;
}

/** If not all fit, half are the commonest, and half are the smallest of the others. */
function shownEntries({ entries }: FamilyCatalogue, most: number): readonly CatalogueEntry[] {
  if (entries.length <= most) return entries;
  const half = Math.ceil(most / 2);
  const smallest = entries.slice(half).sort(fewestCellsFirst);
  return [...entries.slice(0, half), ...smallest].slice(0, most);
}

async function catalogueBlock(
  study: Study,
  catalogue: FamilyCatalogue,
  shown: readonly CatalogueEntry[],
  rle: RleEmbedder,
): Promise<Markup> {
  const { group, entries, isComplete } = catalogue;
  const cards = shown.map(
    (entry): Card => ({
      run: entry.example,
      title: entry.objects === null ? capitalized(resultText(entry)) : resultText(entry),
      text: `${exact(entry.members)} of ${membersText(catalogue)}`,
    }),
  );
  const open = await cardList(study, cards.slice(0, OPEN_CARDS), rle);
  const folded = await cardList(study, cards.slice(OPEN_CARDS), rle);
  const note = sentences(
    "Each result is shown by the member that reaches it soonest.",
    shown.length < entries.length &&
      `These are the commonest and the smallest of ${isComplete ? "" : "the first "}${counted(entries.length, "result")}. All are in the column objects of runs.csv.`,
  );
  return html`${study.groups.length > 1 && html`<h3>${group.label}</h3>`}<p class="note">${note}</p>
<div class="catalogue">${open}${folded && html`<details><summary>${counted(cards.length - OPEN_CARDS, "more result")}</summary>${folded}</details>`}</div>`;
}
