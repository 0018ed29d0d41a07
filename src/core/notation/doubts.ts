import { plainName } from "../support/nearest.js";
import { notationNamed } from "./names.js";

/** Warnings about a rule that can be read, but that its writer may have meant otherwise. */
export function doubtsAbout(text: string): string[] {
  const typed = text
    .split(":", 1)[0]!
    .replace(/\s/g, "")
    .replace(/(history|super)$/i, "");
  if (plainName(typed) === "majority") {
    return [
      '"majority" is read as B5678/S45678, but LifeViewer\'s Majority is B45678/S5678. ' +
        "Write the one that you mean.",
    ];
  }
  if (/^conway--$/i.test(typed)) {
    return [
      '"Conway--" is read as Life, since hyphens do not matter in a name. For LifeViewer\'s ' +
        "rule of that name write B3/S2-ei3.",
    ];
  }
  if (notationNamed(typed)) return [];
  // "2-3" is the same counts however it is read.
  return [...typed.matchAll(/(\d)[-‐-―−](?=(\d))/g)]
    .filter(([, from, to]) => Number(to) > Number(from) + 1)
    .map(
      ([, from, to]) =>
        `"${from}-${to}" in a rule is read as Golly reads it: ${from} and ${to}, and no count ` +
        "between. For a range, write every digit.",
    );
}
