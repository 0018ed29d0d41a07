import { InputError } from "../input-error.js";
import { quote } from "../messages.js";
import { CENTRE, countBits, type Rule } from "../rule.js";
import { NEIGHBOURHOODS, type Neighbourhood } from "./neighbourhoods.js";

/** What follows `MAP`: the table in base64, whose length tells the neighbourhood. */
export function parseMap(text: string): Rule {
  const digits = text.replace(/==?$/, "");
  const stray = /[^A-Za-z0-9+/]/.exec(digits);
  if (stray) throw new InputError(`a MAP string is base64, which has no ${quote(stray[0])}.`);
  const neighbourhood = NEIGHBOURHOODS.find((each) => lengthFor(each) === digits.length);
  if (!neighbourhood) {
    const lengths = NEIGHBOURHOODS.map((each) => `${lengthFor(each)} (${each.name})`).join(", ");
    throw new InputError(`MAP is followed by ${digits.length} characters, but takes ${lengths}.`);
  }
  const bytes = Buffer.from(digits, "base64");
  const table = Uint8Array.from({ length: 512 }, (_, index) => {
    const entry = gatherBits(index, neighbourhood.mask | CENTRE);
    return (bytes[entry >> 3]! >> (7 - (entry & 7))) & 1;
  });
  // Encoding afresh clears the unused bits of the last character.
  return { name: `MAP${bytes.toString("base64").replaceAll("=", "")}`, table };
}

function lengthFor({ mask }: Neighbourhood): number {
  return Math.ceil(2 ** countBits(mask | CENTRE) / 6);
}

/** The bits of `index` that `mask` selects, closed up. */
function gatherBits(index: number, mask: number): number {
  let gathered = 0;
  for (let bit = 256; bit > 0; bit >>= 1) {
    if (mask & bit) gathered = 2 * gathered + Number((index & bit) !== 0);
  }
  return gathered;
}
