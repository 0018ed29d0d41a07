import { spawnSync } from "node:child_process";
import { EventEmitter, on } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { analyzeMany, analyzePattern, createWorld, InputError } from "../../src/index.js";
import { ROOT, scratch } from "../support/cli.js";
import { listOf, watchThreads } from "../support/pool.js";

/** With a signal, all work is done on threads. */
const ON_THREADS = { workers: 2, signal: new AbortController().signal };
const PLACES = [
  ["on the calling thread", { workers: 1 }],
  ["on threads", ON_THREADS],
];
const SMALL = { grid: "torus:16x16", census: false };
const line = (length) => ({ rows: [Array(length).fill(1)] });

test.each(PLACES)("each verdict is analyzePattern's, in order, %s", async (_, place) => {
  const sources = [
    "r-pentomino",
    "xq4_153",
    "2o$2o!",
    { text: "x = 3, y = 1, rule = B36/S23, fps = 2\n3o!", name: "with a warning" },
    { cells: [] },
    { cells: [3, 3, 4, 3, 5, 3] },
    line(10),
    await createWorld("lwss", { rule: "23/3/3", grid: "box:20x20" }),
    ...Array.from({ length: 12 }, (_, i) => `soup:8x8/many_${i}`),
  ];
  for (const options of [{ maxGenerations: 1500 }, { grid: "torus:24x24", census: false }]) {
    const expected = await Promise.all(sources.map((source) => analyzePattern(source, options)));
    expect(await listOf(analyzeMany(sources, { ...options, ...place }))).toEqual(expected);
  }
  expect(await listOf(analyzeMany([], place))).toEqual([]);
});

test("a generator may reuse its buffer, its world and its file", async () => {
  const [rows, cells] = [[new Uint8Array(16)], [[0, 0]]];
  const world = await createWorld({ cells: [] }, SMALL);
  const file = join(scratch(), "next.rle");
  function* sources() {
    for (let i = 0; i < 160; i++) {
      const length = 1 + (i % 16);
      rows[0].fill(0).fill(1, 0, length);
      yield { rows };
      cells.splice(0, 16, ...Array.from({ length }, (_, x) => [x, 0]));
      yield { cells };
      for (let x = 0; x < 16; x++) world.set(x, 0, rows[0][x]);
      yield world;
      writeFileSync(file, `${length}o!`);
      yield file;
    }
  }
  const verdicts = await listOf(analyzeMany(sources(), SMALL));
  expect(verdicts.map((verdict) => verdict.initial_population)).toEqual(
    Array.from({ length: 640 }, (_, i) => 1 + ((i >> 2) % 16)),
  );
});

test.each(PLACES)("a source may wait for earlier results, %s", async (_, place) => {
  let answer = (_) => {};
  async function* sources() {
    // These make the batches large.
    for (let i = 0; i < 500; i++) yield line(1);
    for (let length = 2; ; ) {
      const result = new Promise((resolve) => {
        answer = resolve;
      });
      yield line(length);
      length = (await result) + 1;
    }
  }
  const lengths = [];
  for await (const verdict of analyzeMany(sources(), { ...SMALL, ...place })) {
    if (verdict.initial_population === 1) continue;
    // The loop is left while the source waits, and must end all the same.
    if (lengths.push(verdict.initial_population) === 4) break;
    answer(verdict.initial_population);
  }
  expect(lengths).toEqual([2, 3, 4, 5]);
});

test("leaving the loop ends the threads, and closes a source that is endless, slow or waiting", async () => {
  const threads = watchThreads();
  const closed = [];
  function* endless() {
    try {
      for (;;) yield line(3);
    } finally {
      closed.push("endless");
    }
  }
  async function* slow() {
    try {
      for (;;) yield await sleep(5, line(3));
    } finally {
      closed.push("slow");
    }
  }
  for await (const _ of analyzeMany(endless(), ON_THREADS)) break;
  expect([closed, threads]).toEqual([["endless"], { started: 2, running: 0 }]);
  for await (const _ of analyzeMany(slow(), { workers: 1 })) break;
  expect(closed).toEqual(["endless", "slow"]);

  const emitter = new EventEmitter();
  const events = on(emitter, "source");
  const queue = {
    [Symbol.asyncIterator]: () => queue,
    next: async () => ({ value: (await events.next()).value?.[0] }),
    return: () => events.return(),
  };
  emitter.emit("source", "block");
  for await (const _ of analyzeMany(queue, { workers: 1 })) break;
  expect(emitter.listenerCount("source")).toBe(0);
});

test("reading stops while the loop does not take the results", async () => {
  let read = 0;
  function* sources() {
    for (;;) yield line(1 + (read++ % 5));
  }
  for await (const _ of analyzeMany(sources(), { ...SMALL, workers: 1 })) {
    await sleep(100);
    break;
  }
  expect(read).toBeLessThan(100);
});

test.each(PLACES)("a bad source rejects at its place, and is named, %s", async (_, place) => {
  const faults = [
    [{ rows: [[0, -1]] }, "sources[40]: rows[0][1] takes a whole number from 0 to 255, not -1."],
    [line(17), "sources[40]: pattern: the pattern of 17x1 does not fit on torus:16x16."],
    ["glidder", 'sources[40]: there is no file or built-in pattern "glidder".'],
  ];
  for (const [bad, message] of faults) {
    let [results, isClosed] = [0, false];
    function* sources() {
      try {
        for (let i = 0; ; i++) yield i === 40 ? bad : line(3);
      } finally {
        isClosed = true;
      }
    }
    const consume = async () => {
      for await (const _ of analyzeMany(sources(), { ...SMALL, ...place })) results++;
    };
    const error = await consume().catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect([error.message.slice(0, message.length), results, isClosed]).toEqual([
      message,
      40,
      true,
    ]);
  }
});

test("an error of the iterable itself comes as it is, after the results before it", async () => {
  const error = new RangeError("the script's own");
  function* sources() {
    yield* ["block", "blinker"];
    throw error;
  }
  const verdicts = analyzeMany(sources());
  expect((await verdicts.next()).value.pattern).toBe("block");
  expect((await verdicts.next()).value.pattern).toBe("blinker");
  await expect(verdicts.next()).rejects.toBe(error);
});

test("a signal stops a long run", async () => {
  const threads = watchThreads();
  const options = { rule: "B34/S34", grid: "torus:1024x1024", maxGenerations: 1e8, workers: 1 };
  const consume = (signal) => listOf(analyzeMany(["soup:64x64/a"], { ...options, signal }));
  await expect(consume(AbortSignal.abort("early"))).rejects.toBe("early");
  await expect(consume(AbortSignal.timeout(400))).rejects.toMatchObject({ name: "TimeoutError" });
  expect(threads).toEqual({ started: 1, running: 0 });
});

test.each([
  [
    "glider",
    {},
    'analyzeMany takes an array of sources, or another iterable of them, not "glider"',
  ],
  [{ cells: [] }, {}, "not an object"],
  [[], { workers: 0 }, "workers takes a whole number from 1, not 0."],
  [[], { worker: 2 }, 'Did you mean "workers"?'],
  [[], { grid: "torus:0x4" }, "0x4 has no cells"],
])("bad arguments are refused: %j, %j", async (sources, options, message) => {
  await expect(analyzeMany(sources, options).next()).rejects.toThrow(message);
});

test.each([
  [["--input-type=module", "-e"]],
  [["--input-type", "module", "--import=node:fs", "--max-old-space-size=500", "-e"]],
])("threads work under node %j", (flags) => {
  const script = `import("lifelab").then(async ({ analyzeMany }) => {
    const options = { workers: 1, signal: new AbortController().signal };
    for await (const { lifespan } of analyzeMany(["diehard"], options)) console.log("" + lifespan);
  })`;
  const { stdout, stderr, status } = spawnSync(process.execPath, [...flags, script], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect({ stdout, stderr, status }).toEqual({ stdout: "130\n", stderr: "", status: 0 });
});
