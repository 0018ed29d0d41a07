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

/** A template that escapes all it is given, but for markup: a user's text cannot become a tag. */
export function html(parts: TemplateStringsArray, ...values: readonly Content[]): Markup {
  return new Markup(parts.reduce((text, part, i) => text + textOf(values[i - 1] ?? null) + part));
}

function textOf(content: Content): string {
  if (content === null || content === false) return "";
  if (content instanceof Markup) return content.text;
  return typeof content === "object" ? content.map(textOf).join("") : escapeText(String(content));
}
