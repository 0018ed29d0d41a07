// Long computations never leave their thread, so no timer can tell how far they are. They say so
// here instead, and whoever shows progress on this thread listens.

/** What a computation is busy with. */
export type Stage = "stepping" | "census";

export type ProgressListener = (stage: Stage, generation: number) => void;

let listener: ProgressListener | null = null;

/** To be called every few milliseconds of work at most, and at least once a second. */
export function reportProgress(stage: Stage, generation: number): void {
  listener?.(stage, generation);
}

export function listenToProgress(next: ProgressListener | null): void {
  listener = next;
}
