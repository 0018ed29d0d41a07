import stringWidth from "string-width";

const NUMBER = /^(-?[\d,]+(\.\d+)?[%+]?|-|)$/;

/** Columns under their headings, without a final line end. */
export function formatTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  const columns = header.map((heading, i) =>
    padded(
      heading,
      rows.map((row) => printable(row[i] ?? "")),
    ),
  );
  return [header, ...rows]
    .map((_, line) => columns.map((column) => column[line]).join("  "))
    .map((line) => line.trimEnd())
    .join("\n");
}

/** A column's lines, all of one width. Numbers stand to the right, with their points in line. */
function padded(heading: string, cells: readonly string[]): string[] {
  const isNumeric = cells.every((cell) => NUMBER.test(cell));
  const afterUnits = (cell: string): number => cell.replace(/^-?[\d,]*/, "").length;
  const most = cells.reduce((longest, cell) => Math.max(longest, afterUnits(cell)), 0);
  const aligned = (cell: string): string => cell + " ".repeat(most - afterUnits(cell));
  const lines = [heading, ...(isNumeric ? cells.map(aligned) : cells)];
  const width = lines.reduce((widest, line) => Math.max(widest, stringWidth(line)), 0);
  return lines.map((line) => {
    const padding = " ".repeat(width - stringWidth(line));
    return isNumeric ? padding + line : line + padding;
  });
}

/** A name with a line end or a tab in it would break the columns. */
function printable(cell: string): string {
  return cell.replace(/[\t\r\n]+/g, " ");
}
