import { countBits, parseStateCount, type Rule, ruleOf } from "../rule.js";
import { InputError } from "../support/input-error.js";
import { quote } from "../support/messages.js";
import { type Conditions, nameOf, SURVIVAL, tabulate, WHOLE } from "./conditions.js";
import { lettersOf } from "./hensel.js";
import { MOORE, NEIGHBOURHOODS, type Neighbourhood } from "./neighbourhoods.js";

const HOW_TO_WRITE = "Write B and the counts for birth, then /S and those for survival: B3/S23.";

/** The places that the number of states may have, as in Golly's `345/2/4`, `B2/S345/C4` and `g4b2s345`. */
const STATES_SPELLINGS = [
  /^(?<before>[^/]*\/[^/]*)\/[cg]?(?<states>\d+)(?<after>[hv]?)$/,
  /^(?<before>b[^/]*s[^/]*)\/[cg]?(?<states>\d+)(?<after>[hv]?)$/,
  /^(?<before>)[cg](?<states>\d+)\/?(?<after>[bs].*)$/,
];

/** Parses any spelling of B/S notation. The text is in lower case and has no spaces. */
export function parseBirthSurvival(notation: string): Rule {
  const { rest: text, states } = splitStates(notation);
  const neighbourhood =
    NEIGHBOURHOODS.find(({ suffix }) => suffix.toLowerCase() === text.at(-1)) ?? MOORE;
  const halves = splitHalves(text.slice(0, text.length - neighbourhood.suffix.length));
  const conditions = parseHalf(halves.birth, neighbourhood).concat(
    parseHalf(halves.survival, neighbourhood),
  );
  return ruleOf(
    nameOf(conditions, neighbourhood, states),
    tabulate(conditions, neighbourhood),
    states,
  );
}

/** Splits lower-case notation into its number of states, by default 2, and the rest. */
function splitStates(notation: string): { rest: string; states: number } {
  const parts = STATES_SPELLINGS.map((spelling) => spelling.exec(notation)?.groups).find(Boolean);
  if (!parts) return { rest: notation, states: 2 };
  return { rest: parts.before! + parts.after!, states: parseStateCount(parts.states!) };
}

function splitHalves(text: string): { birth: string; survival: string } {
  // The halves are parted by a slash, an underscore or a backslash, or by the second letter: b3s23.
  const [first = "", second = "", ...more] = text.split(/[/_\\]|,(?=[bs])|(?<=[^/_\\,])(?=[bs])/);
  const bare = /^[^bs/_\\]*$/.test(text);
  const repeated = /^[bs]/.test(first) && first[0] === second[0];
  if (bare || repeated || more.length > 0) throw new InputError(HOW_TO_WRITE);
  // Without letters, as in 23/3, survival comes first.
  const [birth, survival] =
    first.startsWith("b") || second.startsWith("s") ? [first, second] : [second, first];
  return { birth: birth.replace(/^b/, ""), survival: survival.replace(/^s/, "") };
}

function parseHalf(text: string, neighbourhood: Neighbourhood): Conditions {
  // Golly ignores a minus that no letters follow, so B2-3 is B23.
  const stray = text.replace(/\d-?[a-z]*/g, "");
  if (stray !== "") throw new InputError(`${quote(stray[0]!)} is out of place. ${HOW_TO_WRITE}`);
  const half = new Array<number>(SURVIVAL).fill(0);
  for (const term of text.match(/\d(-?[a-z]+)?/g) ?? []) {
    const [count, minus] = [Number(term[0]), term[1] === "-"];
    const letters = term.slice(minus ? 2 : 1);
    checkCondition(count, letters, neighbourhood);
    let listed = 0;
    for (const letter of letters) listed |= 1 << lettersOf(count).indexOf(letter);
    half[count]! |= minus || letters === "" ? WHOLE[count]! - listed : listed;
  }
  return half;
}

function checkCondition(count: number, letters: string, neighbourhood: Neighbourhood): void {
  const most = countBits(neighbourhood.mask);
  if (count > most) {
    const where = neighbourhood === MOORE ? "" : ` in the ${neighbourhood.name} neighbourhood`;
    throw new InputError(`a cell has at most ${most} neighbours${where}, not ${count}.`);
  }
  if (letters === "") return;
  if (neighbourhood !== MOORE) {
    throw new InputError(
      `non-totalistic ${neighbourhood.name} rules are not supported in letters. ` +
        "Write the rule as a MAP string.",
    );
  }
  const known = lettersOf(count).join("");
  const unknown = [...letters].find((letter) => !known.includes(letter));
  if (unknown !== undefined) {
    const choice = known === "" ? "takes no letters" : `takes the letters ${known}`;
    throw new InputError(`there is no arrangement ${count}${unknown}: ${count} ${choice}.`);
  }
}
