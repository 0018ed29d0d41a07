import { counted } from "./support/messages.js";
import type { Motion, Verdict } from "./verdict.js";

/** What a pattern does, to follow its name: "stabilizes at generation 1103 with 116 cells". */
export function verdictText(
  verdict: Verdict,
  finalPopulation: number,
  spell: (count: number) => string = String,
): string {
  const cells = counted(finalPopulation, "cell", spell);
  switch (verdict.outcome) {
    case "extinct":
      return verdict.lifespan === 0
        ? "is empty"
        : `dies out at generation ${spell(verdict.lifespan)}`;
    case "still":
    case "oscillating":
    case "moving":
      if (verdict.lifespan > 0) {
        return `stabilizes at generation ${spell(verdict.lifespan)} with ${cells}`;
      }
      if (verdict.outcome === "moving") return `moves from the start, with ${cells}`;
      if (verdict.ships) return `is stable from the start, with ${cells}`;
      return verdict.outcome === "still"
        ? `is a still life of ${cells}`
        : `oscillates from the start, with ${cells}`;
    case "growing":
      return `grows without end, with ${cells} at generation ${spell(verdict.stoppedAt)}`;
    case "unsettled":
      return `has not settled by generation ${spell(verdict.stoppedAt)}, where it has ${cells}`;
  }
}

/** The outcome and what goes with it: "oscillating, period 2, 6 escaping ships". */
export function outcomeText(verdict: Verdict): string {
  switch (verdict.outcome) {
    case "extinct":
      return "extinct";
    case "still":
    case "oscillating": {
      const period = verdict.outcome === "still" ? "" : `, period ${verdict.period}`;
      const ships = verdict.ships ? `, ${counted(verdict.ships, "escaping ship")}` : "";
      return verdict.outcome + period + ships;
    }
    case "moving": {
      const { period, ships, shift } = verdict;
      const motion = shift ? `shift (${shift.dx}, ${shift.dy}) a period` : "on different courses";
      return `moving, period ${period}, ${counted(ships, "ship")}, ${motion}`;
    }
    case "growing":
      return `growing, period ${verdict.period} in its population`;
    case "unsettled":
      return `unsettled, stopped by ${verdict.limit}`;
  }
}

/** The shift and period as they are: "3c/54 diagonal", "(10,2)c/324 oblique". Null for no shift. */
export function velocityText({ period, dx, dy }: Motion): string | null {
  const long = Math.max(Math.abs(dx), Math.abs(dy));
  const short = Math.min(Math.abs(dx), Math.abs(dy));
  if (long === 0) return null;
  const fraction = period === 1 ? "c" : `c/${period}`;
  if (short !== 0 && short !== long) return `(${long},${short})${fraction} oblique`;
  return `${long === 1 ? "" : long}${fraction} ${short === 0 ? "orthogonal" : "diagonal"}`;
}
