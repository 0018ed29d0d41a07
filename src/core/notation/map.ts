import { parseStateCount, type Rule, ruleOf } from "../rule.js";
import { InputError } from "../support/input-error.js";
import { quote } from "../support/messages.js";
import { NEIGHBOURHOODS, type Neighbourhood } from "./neighbourhoods.js";

/**
 * Parses what follows `MAP`: the table in base64, whose length gives the neighbourhood, and then any
 * number of states, as in `/4`.
 */
export function parseMap(text: string): Rule {
  // A slash and digits are valid base64, so they give the states only after a complete table.
  const [, before = "", count = ""] = /^(.*?)=*\/(\d+)$/.exec(text) ?? [];
  const hasStates = NEIGHBOURHOODS.some((each) => lengthFor(each) === before.length);
  const [digits, states] = hasStates
    ? [before, parseStateCount(count)]
    : [text.replace(/==?$/, ""), 2];
  const stray = /[^A-Za-z0-9+/]/.exec(digits);
  if (stray) throw new InputError(`a MAP string is base64, which has no ${quote(stray[0])}.`);
  const neighbourhood = NEIGHBOURHOODS.find((each) => lengthFor(each) === digits.length);
  if (!neighbourhood) {
    const lengths = NEIGHBOURHOODS.map((each) => `${lengthFor(each)} (${each.name})`).join(", ");
    throw new InputError(`MAP is followed by ${digits.length} characters, but takes ${lengths}.`);
  }
  const bytes = Buffer.from(digits, "base64");
  // For Generations, Golly numbers the cells of every neighbourhood from the top row.
  const { mapOrder } = neighbourhood;
  const order = states > 2 ? mapOrder.toSorted((a, b) => b - a) : mapOrder;
  const table = Uint8Array.from({ length: 512 }, (_, index) => {
    const entry = order.reduce((sum, bit) => 2 * sum + (index & bit ? 1 : 0), 0);
    return (bytes[entry >> 3]! >> (7 - (entry & 7))) & 1;
  });
  // Encoding the bytes again clears the unused bits of the last character.
  const name = `MAP${bytes.toString("base64").replaceAll("=", "")}`;
  return ruleOf(states > 2 ? `${name}/${states}` : name, table, states);
}

function lengthFor({ mapOrder }: Neighbourhood): number {
  return Math.ceil(2 ** mapOrder.length / 6);
}
