import { openSync } from "node:fs";
import { ReadStream } from "node:tty";
import { stripVTControlCharacters } from "node:util";
import { Chalk } from "chalk";
import { exactPopulationOf } from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import type { Engine } from "../../engines/engine.js";
import { engineAt, type Replay } from "../../experiment/replay.js";
import { Camera } from "../../report/pictures/camera.js";
import { liveCellsOf } from "../../report/pictures/film.js";
import { ownPalette, statePalette } from "../../report/pictures/palette.js";
import { drawScreen, type Painter, paintScreen } from "../../report/pictures/screen.js";
import { EXIT } from "../command.js";
import { INTERRUPTIONS, statusAfter } from "../interruption.js";
import { showingProgress } from "../progress.js";
import { stdoutColour } from "../terminal.js";

/** Switch to the alternate screen, with no cursor and no line wrapping, and back again. */
const ENTER_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE_SCREEN = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME = "\x1b[H";
const CLEAR_REST_OF_LINE = "\x1b[K";
const CTRL_C = "\x03";

export interface Playback {
  readonly first: number;
  /** The generation at which it stops. */
  readonly last: number;
  readonly step: number;
  /** Milliseconds from one frame to the next. */
  readonly tick: number;
  readonly whole: boolean;
}

/** Plays in the terminal until the user quits. Resolves to the exit status. */
export async function play(replay: Replay, playback: Playback): Promise<number> {
  const engine = await showingProgress("Stepping", () => engineAt(replay, playback.first));
  const camera = new Camera(replay, playback.whole);
  const controls = new Controls();
  process.stdout.write(ENTER_SCREEN);
  try {
    while (controls.status === null) {
      const due = performance.now() + playback.tick;
      // Waiting for the write keeps a slow terminal from falling behind the keys.
      await new Promise((done) =>
        process.stdout.write(frame(replay, engine, camera, controls), done),
      );
      const step = Math.min(playback.step, playback.last - engine.generation);
      if (await controls.next(due)) engine.advance(step);
    }
    return controls.status;
  } finally {
    controls.close();
    process.stdout.write(LEAVE_SCREEN);
  }
}

/** The whole screen as one string. It overwrites the last frame: clearing first would flicker. */
function frame(
  { rule, grid }: Replay,
  engine: Engine,
  camera: Camera,
  { paused }: Controls,
): string {
  const width = process.stdout.columns || 80;
  const height = Math.max(1, (process.stdout.rows || 24) - 1);
  const cells = liveCellsOf(engine, grid);
  const { area, zoom } = camera.aim(cells, { width, height });
  const picture =
    rule.states > 2 && stdoutColour.level > 0
      ? paintScreen(cells, area, zoom, painterFor(rule))
      : drawScreen(cells, area, zoom);
  const status = [
    `generation ${engine.generation}`,
    `population ${exactPopulationOf(cells)}`,
    ...(zoom.cellsPerDot > 1 ? [`1:${zoom.cellsPerDot}`] : []),
    `${paused ? "paused: space plays" : "space pauses"}, Enter steps, q quits`,
  ].join("  ");
  const lines = [
    ...Array.from({ length: height }, (_, y) => picture[y] ?? ""),
    status.slice(0, width),
  ];
  // Clearing after a full line would erase its last character.
  const finish = (line: string): string =>
    stripVTControlCharacters(line).length < width ? line + CLEAR_REST_OF_LINE : line;
  return HOME + lines.map((line) => finish(line.trimEnd())).join("\r\n");
}

/** Where it is the one live state, state 1 keeps the terminal's colour, which always shows. */
function painterFor(rule: Rule): Painter {
  const chalk = new Chalk({
    level: /^(truecolor|24bit)$/.test(process.env.COLORTERM ?? "") ? 3 : 2,
  });
  const palette = statePalette(rule)!;
  const first = ownPalette(rule) ? 1 : 2;
  return (text, state, ground) => {
    const style = state >= first ? chalk.rgb(...palette[state]!) : chalk;
    return ground >= first ? style.bgRgb(...palette[ground]!)(text) : style(text);
  };
}

/** Handles keys, signals and the timer, and decides when to draw the next frame. */
class Controls {
  paused = false;
  /** The exit status, once the user has asked to leave. */
  status: number | null = null;
  #steps = 0;
  #stale = false;
  #wake: () => void = () => {};
  readonly #keyboard = openKeyboard();
  readonly #signals = Object.fromEntries(
    INTERRUPTIONS.map((name) => [name, (): void => this.#leave(statusAfter(name))]),
  );
  readonly #redraw = (): void => {
    this.#stale = true;
    this.#wake();
  };

  constructor() {
    this.#keyboard
      ?.setRawMode(true)
      .setEncoding("utf8")
      .on("data", (keys: string) => this.#press(keys))
      .on("end", () => this.#leave(EXIT.ok));
    for (const [signal, handler] of Object.entries(this.#signals)) process.on(signal, handler);
    process.stdout.on("resize", this.#redraw);
  }

  /** Waits until there is something new to draw, and says whether it is the next generation. */
  async next(due: number): Promise<boolean> {
    if (!this.#stale && this.#steps === 0) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        if (!this.paused) timer = setTimeout(resolve, Math.max(0, due - performance.now()));
      });
      clearTimeout(timer);
    }
    const advance = this.#steps > 0 || !this.#stale;
    this.#steps = Math.max(0, this.#steps - 1);
    this.#stale = false;
    return advance;
  }

  close(): void {
    this.#keyboard?.setRawMode(false).destroy();
    for (const [signal, handler] of Object.entries(this.#signals)) process.off(signal, handler);
    process.stdout.off("resize", this.#redraw);
  }

  #press(keys: string): void {
    for (const key of keys) {
      if (key === CTRL_C) this.#leave(statusAfter("SIGINT"));
      else if (key === "q" || key === "Q") this.#leave(EXIT.ok);
      else if (key === " ") this.paused = !this.paused;
      else if (key === "\r" || key === "\n") {
        this.paused = true;
        this.#steps++;
      }
    }
    this.#redraw();
  }

  #leave(status: number): void {
    this.status = status;
    this.#redraw();
  }
}

/** Standard input, unless the pattern came through it. Null leaves only Ctrl-C to stop with. */
function openKeyboard(): ReadStream | null {
  if (process.stdin.isTTY) return process.stdin;
  try {
    return new ReadStream(openSync(process.platform === "win32" ? "CONIN$" : "/dev/tty", "r+"));
  } catch {
    return null;
  }
}
