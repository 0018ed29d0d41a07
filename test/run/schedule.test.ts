import fc from "fast-check";
import { expect, test } from "vitest";
import { RunSequence } from "../../src/run/run-sequence.js";
import { Schedule } from "../../src/run/schedule.js";

function shareOf(sizes) {
  let firstRun = 1;
  const conditions = sizes.map((runs) => {
    firstRun += runs;
    return { grid: "plane", start: {}, firstRun: firstRun - runs, runs };
  });
  return new RunSequence({ conditions, limits: { maxGenerations: 1 } }, null);
}

const resultOf = (assignment, runs) => ({
  chunk: { from: assignment.from, to: assignment.from + runs, blocks: {} },
  milliseconds: 1,
});

test("every run is done once, however workers interleave and stop early", () => {
  const sizes = fc.array(fc.integer({ min: 1, max: 80 }), { minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(sizes, fc.infiniteStream(fc.noBias(fc.nat(29))), (runs, choices) => {
      const sequence = shareOf(runs);
      const schedule = new Schedule(sequence, []);
      const workers = [null, null, null];
      const done = [];
      while (done.length < sequence.size) {
        for (const [i, busy] of workers.entries()) {
          const assignment = busy ? null : schedule.assign();
          if (assignment) workers[i] = { assignment, started: 1 };
        }
        const choice = choices.next().value;
        const worker = workers[choice % 3];
        expect(workers.some(Boolean)).toBe(true);
        if (!worker) continue;
        done.push(worker.assignment.from + worker.started - 1);
        if (choice >= 3 && Atomics.sub(worker.assignment.runsLeft, 0, 1) > 0) {
          worker.started++;
        } else {
          schedule.finish(worker.assignment, resultOf(worker.assignment, worker.started));
          workers[choice % 3] = null;
        }
      }
      expect(done.sort((a, b) => a - b)).toEqual([...Array(sequence.size).keys()]);
      expect(schedule.assign()).toBeNull();
    }),
    { numRuns: 40 },
  );
});

test("the runs behind a long one go to the idle worker", () => {
  const schedule = new Schedule(shareOf([100]), []);
  const first = schedule.assign();
  schedule.finish(first, resultOf(first, 1));
  const stuck = schedule.assign();
  expect(stuck.to - stuck.from).toBeGreaterThan(1);
  let done = 0;
  for (let assignment = schedule.assign(); assignment; assignment = schedule.assign()) {
    done += assignment.to - assignment.from;
    schedule.finish(assignment, resultOf(assignment, assignment.to - assignment.from));
  }
  expect(done).toBe(98);
});
