import fc from "fast-check";
import { expect, test } from "vitest";
import { junitXml } from "../../src/report/junit.js";
import { call, scratch } from "../support/cli.js";

function check(pattern: string, status = "passed") {
  const expectation = {
    table: "runs",
    where: { pattern },
    column: "dx",
    expected: 1,
    source: "c.yaml:3:5",
  };
  const misses = status === "failed" ? [{ row: "run 1", measured: 2 }] : [];
  return { expectation, status, rows: 1, failures: misses.length, misses, lowest: 1, highest: 1 };
}

test("each expectation is a test case with a name of its own", () => {
  const checks = [check("a"), check("a", "failed"), check("b", "unmatched")];
  const xml = junitXml("sweep", checks, 1.5);
  expect(xml).toContain('<testsuite name="sweep" tests="3" failures="1" errors="1" time="1.500"');
  expect(
    [...xml.matchAll(/<testcase .*name="(.*)" time="0.500">\s*<([\w-]+)/g)].map((m) => m.slice(1)),
  ).toEqual([
    ["dx of pattern a", "system-out"],
    ["dx of pattern a (2)", "failure"],
    ["dx of pattern b", "error"],
  ]);
  expect(xml).toContain('<failure message="expected 1, measured 2"');
});

test("a user's text stays text", () => {
  expect(junitXml("x", [check('<script> & Größe, "x"\u001b😀')], 0)).toContain(
    'name="dx of pattern &lt;script&gt; &amp; Größe, &quot;x&quot;\ufffd😀"',
  );
});

test("no text changes the markup, or brings in a character that XML forbids", () => {
  const markup = (xml: string) =>
    xml.replace(/&(amp|lt|gt|quot|#\d+);/g, "").replace(/[^<>&"]/g, "");
  const report = (text: string) =>
    junitXml(text, [check(text, "failed"), check(text, "unmatched")], 0);
  const unit = fc.oneof(fc.nat(0x7f), fc.nat(0xffff), fc.constantFrom(0xd800, 0xdc00, 0xffff));
  fc.assert(
    fc.property(fc.array(unit), (units) => {
      const xml = report(String.fromCharCode(...units));
      expect(markup(xml)).toBe(markup(report("plain")));
      expect(xml).toMatch(/^[\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]*$/u);
    }),
  );
});

test("a report without cases comes with a warning", async () => {
  const cwd = scratch({ "a.yaml": "patterns: [block]" });
  const { status, stderr } = await call(["run", "a.yaml", "--quiet", "--junit", "a.xml"], cwd);
  expect([status, stderr]).toEqual([0, expect.stringContaining("a.xml has no test cases")]);
});
