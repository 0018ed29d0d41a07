import { closest, distance } from "fastest-levenshtein";

/** A name without its letter case, spacing and punctuation: `Day & Night` is `dayandnight`. */
export function plainName(name: string): string {
  return name
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[\s_'’-]/g, "");
}

/** The known name that was probably meant, if any is close. */
export function nearestName(typed: string, known: readonly string[]): string | null {
  const plain = plainName(typed).slice(0, 100);
  const names = known.map(plainName);
  const nearest = closest(plain, names);
  if (distance(plain, nearest) <= Math.max(1, Math.round(plain.length / 3))) {
    return known[names.indexOf(nearest)]!;
  }
  if (plain.length < 4) return null;
  // Two letters swapped count as two edits, which is too far in a short word.
  const letters = (name: string): string => [...name].sort().join("");
  const isLike = (name: string): boolean =>
    name.includes(plain) || letters(name) === letters(plain);
  return known[names.findIndex(isLike)] ?? null;
}

/** ` Did you mean "glider"?`, to follow a sentence, or nothing. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const nearest = nearestName(typed, known);
  return nearest === null ? "" : ` Did you mean "${nearest}"?`;
}
