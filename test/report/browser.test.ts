import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { call, scratch } from "../support/cli.js";
import { findProgram, MIXED, readTable, runInto, sharedResults } from "./support.js";

const executablePath = findProgram("chromium");
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--disable-gpu",
];

/** Runs in the page: what a reader would find wrong with it. */
function inspect() {
  const faults = [];
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const image of document.images) if (image.naturalWidth === 0) faults.push("broken image");
  const charts = [...document.querySelectorAll(".chart svg")].filter((svg) =>
    svg.checkVisibility(),
  );
  for (const svg of charts) {
    const frame = svg.getBoundingClientRect();
    for (const text of svg.querySelectorAll("text:not([opacity='0'])")) {
      const { left, right, width } = text.getBoundingClientRect();
      if (width === 0) continue;
      const size = Number.parseFloat(text.getAttribute("font-size")) * svg.getScreenCTM().a;
      if (size < 9) faults.push(`"${text.textContent}" is too small`);
      if (left < frame.left - 1 || right > frame.right + 1)
        faults.push(`"${text.textContent}" is cut`);
    }
  }
  return { faults, charts: charts.length, figures: document.querySelectorAll(".chart").length };
}

describe.skipIf(!executablePath)("in Chromium", () => {
  const results = sharedResults(MIXED);
  let [browser, phone, url] = [null, null, ""];
  const reportOf = async (dir) => pathToFileURL((await call(["report", dir])).stdout.trim()).href;
  beforeAll(async () => {
    url = await reportOf(results.dir);
    browser = await chromium.launch({ executablePath, args: OFFLINE });
    phone = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true });
  });
  afterAll(() => browser?.close());

  async function onPhone(address) {
    await phone.goto(address);
    return phone;
  }

  test("the report loads with no error and no request, and is legible at each width", async () => {
    const page = await browser.newPage();
    const [requests, messages] = [[], []];
    page.on("request", (request) => requests.push(request.url()));
    page.on("console", (message) => messages.push(message.text()));
    page.on("pageerror", (error) => messages.push(error.message));
    await page.goto(url);
    expect(await page.locator("h1").textContent()).toBe(MIXED.name);
    for (const width of [1280, 640, 360]) {
      await page.setViewportSize({ width, height: 800 });
      const { faults, charts, figures } = await page.evaluate(inspect);
      expect(faults).toEqual([]);
      expect(charts).toBe(figures);
      expect(charts).toBeGreaterThan(8);
    }
    const inks = () =>
      page.evaluate(() => {
        const [{ color, backgroundColor }, text, paper] = [
          "body",
          ".chart text",
          ".chart rect",
        ].map((selector) => getComputedStyle(document.querySelector(selector)));
        return { page: [color, backgroundColor], chart: [text.fill, paper.fill] };
      });
    const light = await inks();
    await page.emulateMedia({ colorScheme: "dark" });
    const dark = await inks();
    expect([light.chart, dark.chart]).toEqual([light.page, dark.page]);
    expect(dark.page).not.toEqual(light.page);
    await page.locator("#longest .rle summary").first().click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator("#longest .rle a").first().click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toBe(
      await page.locator("#longest pre").first().textContent(),
    );
    expect(messages).toEqual([]);
    expect(requests.filter((request) => !request.startsWith("data:"))).toEqual([url]);
  });

  test("a page that is sent on alone still gives its charts", async () => {
    const copy = join(scratch(), "sent.html");
    copyFileSync(join(results.dir, "report.html"), copy);
    const page = await onPhone(pathToFileURL(copy).href);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator("#figure-lifespan .file").tap(),
    ]);
    expect(readFileSync(await download.path())).toEqual(
      readFileSync(join(results.dir, "charts/lifespan.svg")),
    );
  });

  test("a census card stays where it is when it is opened, and has grid lines", async () => {
    const page = await onPhone(url);
    const card = page.locator(".objects li").nth(2);
    await card.scrollIntoViewIfNeeded();
    const before = await card.boundingBox();
    await card.locator("summary").tap();
    const after = await card.boundingBox();
    expect({ ...after, height: 0 }).toEqual({ ...before, height: 0 });
    expect(after.height).toBeGreaterThan(before.height);
    expect((await page.evaluate(inspect)).faults).toEqual([]);
    const lines = await card
      .locator("svg .grid")
      .evaluate((path) => [getComputedStyle(path).stroke, path.getTotalLength()]);
    expect(lines).toEqual([expect.stringMatching(/^rgb/), 2 * 10 * 9]);
  });

  test("a chart's exact values open by touch and by keyboard", async () => {
    const page = await onPhone(url);
    const { final_density_mean: mean } = readTable(results.dir, "summary").at(-1);
    const summary = page.locator("#figure-final-density summary");
    const value = page.locator("#figure-final-density td", { hasText: mean });
    const seen = [await value.isVisible()];
    await summary.tap();
    seen.push(await value.isVisible());
    await page.locator("#figure-final-density .file").focus();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    seen.push(await value.isVisible());
    expect(seen).toEqual([false, true, false]);
  });

  test("the question and its answer fit a phone's first screen, and nine lines all differ", async () => {
    const soup = { density: { from: 0.1, to: 0.9, step: 0.1 } };
    const config = { description: "Does the density matter?", grid: "torus:12x12", soup, runs: 20 };
    const page = await onPhone(await reportOf(await runInto(scratch(), config)));
    expect(await page.locator("h1").textContent()).toBe(config.description);
    const { y, height } = await page.locator("#answer").boundingBox();
    expect(y + height).toBeLessThan(740);
    const strokes = await page
      .locator("#figure-survival .narrow .mark-line path")
      .evaluateAll((paths) =>
        paths
          .map(getComputedStyle)
          .map(({ stroke, strokeDasharray }) => [stroke.match(/\d+/g), strokeDasharray]),
      );
    expect(strokes).toHaveLength(9);
    for (const [i, [colour, dash]] of strokes.entries()) {
      for (const [other, otherDash] of strokes.slice(i + 1)) {
        const distance = Math.hypot(...colour.map((channel, k) => channel - other[k]));
        expect(distance).toBeGreaterThan(dash === otherDash ? 80 : 40);
      }
    }
  });

  test("a page of many rules prints on a few sheets", async () => {
    const rule = { min: "B/S", max: "B12345678/S012345678", sample: 1100 };
    const config = { rule, grid: "torus:8x8", soup: {}, runs: 1, observe: { at: 10 } };
    const page = await onPhone(await reportOf(await runInto(scratch(), config)));
    expect((await page.evaluate(inspect)).faults).toEqual([]);
    const sheets = (await page.pdf()).toString("latin1").match(/\/Type \/Page\b/g);
    expect(sheets.length).toBeLessThan(10);
  });
});
