import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseRuleFile } from "../../src/formats/sentences/rule-file.js";
import { readRule } from "../../src/formats/sources/rules.js";
import { ROOT } from "../support/cli.js";
import { CASES } from "../support/patterns.js";

const read = (...lines) => parseRuleFile(lines.join("\n"), "r.rules");
const BIRTH = "A dead cell with 3 neighbours is born.";

test.each([
  ["fewer than two", "01"],
  ["less than 2", "01"],
  ["more than Six", "78"],
  ["at least 7", "78"],
  ["at most one", "01"],
  ["no more than 1", "01"],
  ["no fewer than 7", "78"],
  ["less than or equal to 1", "01"],
  ["seven or more", "78"],
  ["1 or fewer", "01"],
  ["exactly 3", "3"],
  ["either exactly 3 or exactly 6", "36"],
  ["0, 1, or 8", "018"],
  ["1, 3 and 5", "135"],
  ["2 or 4 or more", "245678"],
  ["between 2 and 4", "234"],
  ["2-4", "234"],
  ["from two to four", "234"],
  ["7+", "78"],
  [">= 7", "78"],
  ["no", "0"],
  ["one or no", "01"],
  ["fewer than 2 or more than 6", "0178"],
  ["at least 2 and at most 4", "234"],
  ["more than 1 but fewer than 4", "23"],
  ["an odd number of", "1357"],
  ["over 2 and under 4", "3"],
  ["above 1 but below 5", "234"],
  ["2 or more and up to 4", "234"],
  ["an odd number and over 3", "57"],
  ["0, 1 and 6 or more", "01678"],
  ["1 to 2 and 5 to 6", "1256"],
])("%s live neighbours are %s", (words, counts) => {
  expect(read(`A dead cell with ${words} live neighbors is born`).rule.name).toBe(
    `B${counts}/S012345678`,
  );
});

test.each([
  ["Any live cell with two or three live neighbours survives.", "All other live cells die."],
  ["A live cell survives if it has 2 or 3 neighbours; otherwise it dies."],
  ["A live cell with 2 or 3 neighbours stays alive, otherwise it dies of loneliness or crowding."],
  ["A live cell survives with 2 or 3 neighbours and dies otherwise."],
  ["A live cell dies unless it has two or three living neighbours."],
  ["A live cell dies because it has fewer than 2 or more than 3 neighbours."],
  ["A live cell with other than 2 or 3 neighbours dies, since it does not have the right company."],
  ["Survival - if a cell is on and has 2 or 3 neighbours that are on, it stays on, else it dies."],
  ["A live cell with 2 or 3 neighbours survives.", "With any other number of neighbours it dies."],
  [
    "A dead cell with 3 neighbours is born, otherwise it dies.",
    "A live cell with 0, 1 or 4+ dies.",
  ],
  ["A cell survives only if it has 2 or 3 neighbours."],
  ["A live cell that doesn't have 2 or 3 neighbours will not survive."],
  ["If a cell is alive and has fewer than 2 or more than 3 live neighbours, then it dies."],
  [
    "If the cell is alive, then it stays alive if it has 2 or 3 live neighbors.",
    "Otherwise, it dies.",
  ],
  ["A live cell dies if fewer than 2 of its eight neighbours are alive, or more than 3."],
  [
    "A live cell dies if 4 or more neighbours are alive",
    "A live cell dies with one neighbour or none",
  ],
  ["A cell with fewer than two neighbours or more than three neighbours dies."],
  [
    "A live cell with 5 or 6 dead neighbours lives, unchanged, to the next generation.",
    "Others die.",
  ],
  [
    "Live cells with 2 or 3 neighbours stay the same",
    "All other live cells die, and all other dead cells stay dead",
  ],
  [
    "- Survival: a live cell with 2 or 3 neighbours lives on (survival).",
    "- In all other cases, a cell dies or remains dead (crowding or loneliness).",
  ],
  [
    "Rule 1: A live cell with < 2 neighbours dies, as if caused by under-population.",
    "Rule 2: A live cell with > 3 neighbours dies because it is too crowded.",
  ],
  [
    "Deaths. Each counter with four or more neighbors dies (is removed) from overpopulation.",
    "Every counter with at most one neighbor dies from isolation.",
  ],
  [
    "A live cell dies of isolation if it has 0 or 1 neighbours.",
    "A live cell with 4 neighbours or more becomes a dead cell.",
  ],
  [
    "1) Any live cell with fewer than two or more than",
    "   three live neighbours becomes",
    "   a dead cell, as if by",
    "   crowding. # wrapped",
  ],
  [
    "Conway's rules:",
    "For a space that is populated:",
    "  Each cell with 2 or 3 neighbors lives.",
    "  Every other cell dies.",
    "For a space that is empty:",
  ],
  [
    "A live cell surrounded by 2 or 3 live cells survives (it is happy).",
    "The rest die of boredom.",
  ],
  ["A cell dies unless it is alive and has 2 or 3 neighbours (no more, no fewer)."],
  [
    "At each step in time, the following transitions occur:",
    "A live cell with under 2 or over 3 dies.",
  ],
  ["ANY LIVE CELL WITH TWO OR THREE NEIGHBOURS SURVIVES", "ALL OTHER CELLS DIE"],
])("these words are Life: %s", (...lines) => {
  expect(read(...lines, BIRTH)).toMatchObject({ rule: { name: "B3/S23" }, warnings: [] });
});

test.each([
  ["All live cells die. An empty cell with two neighbours comes to life.", "B2/S"],
  [
    "Any cell with 3 neighbours is alive. A cell with 2 neighbours stays as it is. All other cells are dead.",
    "B3/S23",
  ],
  [
    "A dead cell stays dead unless it has exactly 3 neighbours. Live cells never die.",
    "B3/S012345678",
  ],
  [
    "Each empty cell adjacent to exactly three neighbors--no more, no fewer--is a birth cell.",
    "B3/S012345678",
  ],
  [
    "If the cell is dead, then it springs to life only in the case that it has 3 live neighbors.",
    "B3/S012345678",
  ],
])("%s is %s", (text, name) => {
  expect(read(text).rule.name).toBe(name);
});

test("a rule that lists survivals and no deaths is refused", () => {
  expect(() => read("A live cell with 2 or 3 neighbours survives.", BIRTH)).toThrow(
    /^r\.rules: no live cell can die.*Add "All other live cells die\."/,
  );
});

test("a rule of births alone has a warning, unless it says that live cells survive", () => {
  expect(read(BIRTH).warnings).toEqual([expect.stringContaining("no live cell can die")]);
  expect(read(BIRTH, "All other live cells survive.")).toMatchObject({
    rule: { name: "B3/S012345678" },
    warnings: [],
  });
});

test.each([
  "(poor thing)",
  "of ennui",
  "because nobody loves it",
  "of crowding and dehydration",
  "(crowded out)",
  "(it is smothered by its neighbours)",
  "(referred to as overpopulation or crowding)",
  "(Conway's third rule)",
  "(disappears)",
  "(overcrowding!)",
  "of natural causes",
  "due to its neighbours",
  "because it is cramped and has no food",
  "because there is not enough food to go around",
  "because resources are scarce",
  "by the next generation",
])("%j changes nothing", (remark) => {
  expect(read(`A live cell with 4 neighbours dies ${remark}.`)).toMatchObject({
    rule: { name: "B/S01235678" },
    warnings: [],
  });
});

test.each([
  "A new cell with exactly 3 neighbours is born.",
  "Any new cell that has 3 neighbours comes to life.",
  "A new live cell is born if a dead cell has 3 neighbours.",
  "A dead cell with 3 neighbours becomes alive (a new cell is born).",
])("%j is a birth", (text) => {
  expect(read(text).rule.name).toBe("B3/S012345678");
});

test.each([
  "by lottery",
  "of roulette",
  "because it is Tuesday",
  "by decree",
  "through selection",
  "because it loses a lottery",
  "from Monday to Friday",
  "of crowding tomorrow",
  "of crowding afterwards",
  "of crowding or move",
  "because it is unlucky",
  "of crowding and respawns",
  "of crowding and kills its neighbours",
  "of crowding and its neighbours too",
  "because it starves and kills its neighbours",
  "(toss a penny)",
])("%j may change the rule, and is refused", (remark) => {
  expect(() => read(`A live cell with 4 neighbours dies ${remark}.`)).toThrow("is not understood");
});

test.each([
  "Hex Life:",
  "Stochastic Life:",
  "Hexlife:",
  "In Flatland:",
  "Brian's Brain:",
  "3D Life:",
])("the title %j has an unknown word, and is refused", (title) => {
  expect(() => read(title, "A live cell with 4 neighbours dies.")).toThrow(
    `r.rules:1: cannot read the heading "${title}"`,
  );
});

test.each([
  "My second rule:",
  "Conway's Game of Life:",
  "HighLife:",
  "Day and Night:",
  "Rules for my first experiment:",
  "Rules for Day & Night:",
  "Rules for Life without Death:",
])("%j is a title", (title) => {
  expect(read(title, "A live cell with 4 neighbours dies.").rule.name).toBe("B/S01235678");
});

test("a contradiction names both lines", () => {
  expect(() =>
    read("# mine", "A live cell with over 3 neighbours dies.", BIRTH, "A live cell with 4 lives."),
  ).toThrow("r.rules:4: line 4 contradicts line 2: a live cell with 4 live neighbours dies");
});

test.each([
  ["# nothing", "no sentences"],
  ["My rules", "start its line with #"],
  ["A live cell with 9 neighbours dies.", "at most 8 neighbours"],
  ["A live cell with many neighbours dies.", "how many neighbours"],
  ["A live cell with 2 diagonal neighbours dies.", '"diagonal" is not understood'],
  ["A live cell with 4 neighbours sometimes dies.", '"sometimes" is not understood'],
  ["A live cell with 4 neighbours dies of old age after 3 turns.", "is not understood"],
  ["A live cell with 4 neighbours dies (but not at the edge).", "is not understood"],
  ["A live cell with 2 neighbours survives, and with 4 it dies.", "is not understood"],
  ["A live cell with 4 neighbours dies of crowding\nSurvival needs luck", "r.rules:2"],
  ["A live cell with fewer than 2 and more than 3 neighbours dies.", 'Did you mean "or"?'],
  ["A cell with 2 or 3 neighbours lives.", 'a "live" or "dead" cell'],
  ["A dead cell with 3 neighbours survives.", "only a live cell"],
  ["A live cell with not exactly 2 neighbours dies.", '"not" is not understood'],
  ["A live cell dies if it has 4 (or more) neighbours.", '"or more" is not understood'],
  ["A live cell dies because it has no neighbours.", "neighbours only in its reason"],
  ["Never: a live cell with 4 neighbours dies.", '"never" is not understood'],
  ["A live cell with 2.5 neighbours dies.", "how many"],
  [
    "A dead cell with 3 live neighbours is born (diagonal ones do not count).",
    '"diagonal ones do not count" is not understood',
  ],
  ["A live cell with 4 neighbours dies of crowding half the time.", '"half the time" is not'],
  ["A live cell with 4 neighbours dies (half the time).", '"half the time" is not'],
  ["A live cell with 4 neighbours dies, as if by crowding on the top row.", "top row"],
  ["A live cell with 4 neighbours dies because it is crowded now and then.", "is not understood"],
  ["A live cell with 4 neighbours dies by chance.", "is not understood"],
  ["A live cell with 4 neighbours dies from time to time.", "is not understood"],
  ["A live cell with 4 neighbours dies (its neighbours too).", "is not understood"],
  ["A live cell with 4 neighbours dies (survives).", "another fate"],
  ["A live cell with 4 neighbours can die.", '"can" leaves it open'],
  ["A live cell next to a cell with 4 neighbours dies.", "is not understood"],
  ["A live cell dies if a cell has 4 neighbours.", "two cells"],
  ["Two live cells die.", "is not understood"],
  ["No live cell survives.", '"no" is not understood'],
  ["A cell with 3 neighbours is born unless it is alive.", "only a dead cell"],
  ["A live cell with over 1, under 4 neighbours survives.", "two ways"],
  ["Random death: a live cell with 4 neighbours dies.", '"random" is not understood'],
  ["Half the time:\nA live cell with 4 neighbours dies.", '"half" is not understood'],
  ["These rules apply half the time:\nAll live cells die.", '"half" is not understood'],
  ["Rules (diagonal ones do not count):\nAll live cells die.", '"diagonal" is not understood'],
  ["Rules for the first generation:\nAll live cells die.", '"first" is not understood'],
  ["In winter:\nA live cell with 4 neighbours dies.", '"winter" is not understood'],
  ["Rules for the top row:\nA live cell with 4 neighbours dies.", '"top" is not understood'],
  ["A live cell with 4 neighbours dies, and the others too.", "two cells"],
  ["A new cell with 4 neighbours dies.", '"new" is not understood'],
  ["For old live cells:\nA cell with 4 neighbours dies.", '"old" is not understood'],
  ["A live cell with -1 neighbours dies.", "how many"],
])("%j is refused: %s", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test("the shipped rule files are Life and its tolerant variant", () => {
  const shipped = (file) => readRule(file, join(ROOT, "experiments/rules")).rule.name;
  expect([shipped("conway.rules"), shipped("tolerant.rules")]).toEqual(["B3/S23", "B3/S234"]);
});

test.skipIf(!CASES)("every rule file of the reference cases is Life", () => {
  const folder = join(CASES, "rules");
  const rules = readdirSync(folder).map((file) => readRule(file, folder).rule.name);
  expect(new Set(rules)).toEqual(new Set(["B3/S23"]));
});
