import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { globSync } from "tinyglobby";
import { expect, test } from "vitest";
import { ROOT } from "./support/cli.js";

const PAGES = globSync(["*.md", "docs/**/*.md"], { cwd: ROOT });

const read = (file: string) => readFileSync(resolve(ROOT, file), "utf8");

const withoutCodeBlocks = (page: string) => read(page).replace(/^```.*?^```/gms, "");

/** The targets of a page's relative links and images. */
const links = (page: string) =>
  (withoutCodeBlocks(page).match(/(?<=\]\()[^)\s]+/g) ?? []).filter(
    (link) => !/^https?:/.test(link),
  );

/** The anchors that GitHub gives to a page's headings. */
const anchors = (page: string) =>
  (withoutCodeBlocks(page).match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(PAGES)("every link and anchor in %s resolves", (page) => {
  const broken = links(page).filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? resolve(ROOT, dirname(page), path) : resolve(ROOT, page);
    return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README links to every page of the manual", () => {
  const manual = PAGES.filter((page) => page.startsWith("docs/"));
  expect(manual).not.toEqual([]);
  expect(links("README.md")).toEqual(expect.arrayContaining(manual));
});

test("every page that the code, the experiments or the schema name exists", () => {
  const files = globSync(["{src,test}/**/*.{ts,js}", "experiments/**", "*.json"], { cwd: ROOT });
  const named = files.flatMap((file) =>
    (read(file).match(/docs\/[\w/-]+\.md/g) ?? []).map((page) => ({ file, page })),
  );
  expect(named).not.toEqual([]);
  expect(named.filter(({ page }) => !PAGES.includes(page))).toEqual([]);
});
