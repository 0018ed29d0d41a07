import { spawn } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { drawScreen, zoomToFit } from "../../src/report/pictures/screen.js";
import { findProgram } from "../report/support.js";
import { BIN } from "../support/cli.js";

const HOME = "\x1b[H";

test("cells are half blocks while they fit, then Braille, then several to a dot", () => {
  const glider = { xy: Int32Array.of(1, 0, 2, 1, 0, 2, 1, 2, 2, 2) };
  const area = { left: 0, top: 0, width: 3, height: 3 };
  const draw = (width, height) => drawScreen(glider, area, zoomToFit(area, { width, height }));
  expect(draw(3, 2)).toEqual([" ▀▄", "▀▀▀"]);
  expect(draw(2, 1)).toEqual(["⠬⠆"]);
  expect(draw(1, 1)).toEqual(["⠂"]);
});

// util-linux's script lends the command a terminal.
describe.skipIf(process.platform !== "linux" || !findProgram("script"))("in a terminal", () => {
  function terminal(args: string, before = "") {
    const command = `stty cols 70 rows 20; ${before} "$NODE" "$LIFELAB" show ${args}`;
    const env = {
      ...process.env,
      NODE: process.execPath,
      LIFELAB: BIN,
      TERM: "xterm",
      SHELL: "/bin/sh",
    };
    const child = spawn("script", ["-qec", command, "/dev/null"], { env });
    onTestFinished(() => void child.kill());
    const session = {
      output: "",
      closed: once(child, "close"),
      press: (keys: string) => child.stdin.write(keys),
      async until(text: string) {
        while (!session.output.includes(text)) await once(child.stdout, "data");
      },
    };
    child.stdout.setEncoding("utf8").on("data", (text) => {
      session.output += text;
    });
    return session;
  }

  test("space pauses, Enter steps, and q restores the screen", async () => {
    const session = terminal("- --play --tick 600000 --generation 7", "echo 'bo$2bo$3o!' |");
    await session.until("generation 7  population 5  space pauses");
    session.press(" ");
    await session.until("generation 7  population 5  paused");
    session.press("\r\r");
    await session.until("generation 9  population 5  paused");
    session.press("q");
    expect(await session.closed).toEqual([0, null]);
    expect(session.output).not.toContain("generation 10");
    expect(session.output).not.toContain("\x1b[2J");
    expect(session.output.endsWith("\x1b[?25h\x1b[?1049l")).toBe(true);
  });

  test("frames fit the screen, escaping gliders do not shrink them, and Ctrl-C ends it", async () => {
    const session = terminal("r-pentomino --play --tick 1 --generation 9000");
    await session.until("generation 9020");
    session.press("\x03");
    expect(await session.closed).toEqual([130, null]);
    for (const frame of session.output.split(HOME).slice(1, -1)) {
      const lines = frame.replaceAll("\x1b[K", "").split(/\r+\n/);
      expect(lines).toHaveLength(20);
      expect(Math.max(...lines.map((line) => line.length))).toBeLessThanOrEqual(70);
      expect(lines.at(-1)).not.toMatch(/1:\d/);
      expect(frame.match(/[\u2801-\u28ff]/g).length).toBeGreaterThan(25);
    }
  });

  test("a picture is not written to it", async () => {
    const session = terminal("glider --format png");
    expect(await session.closed).toEqual([1, null]);
    expect(session.output).toContain("Add -o FILE.png");
  });
});
