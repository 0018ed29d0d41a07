import { listed, sentences } from "./wording.js";

/** HTML or XML that is safe to write as it stands. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
};

/** XML has no way to write these, not even escaped. */
const UNWRITABLE = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function writable(text: string): string {
  return text.replace(UNWRITABLE, "\ufffd");
}

export function escapeText(text: string): string {
  return writable(text).replace(/[&<>"]/g, (character) => ENTITIES[character]!);
}

/** A template that escapes every value except markup, so that a user's text cannot become a tag. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(parts.reduce((text, part, i) => text + textOf(values[i - 1] ?? null) + part));
}

/** "a, b and c". Past `most` items, the rest are counted. */
export function listOf(items: readonly Content[], most = Infinity): Markup {
  return new Markup(listed(items.map(textOf), most));
}

/** Small print that qualifies a finding, from the sentences that apply. */
export function remark(...parts: readonly (string | false | null)[]): Markup | null {
  const text = sentences(...parts);
  return text ? html` <small>${text}</small>` : null;
}

/** A link that holds its file, so that it works wherever the page is sent. */
export function downloadLink(name: string, type: string, content: string): Markup {
  const data = Buffer.from(content).toString("base64");
  return html`<a class="file" download="${name}" href="data:${type};base64,${data}">Download ${name}</a>`;
}

function textOf(content: Content): string {
  if (content === null || content === false) return "";
  if (content instanceof Markup) return content.text;
  return typeof content === "object" ? content.map(textOf).join("") : escapeText(String(content));
}
