import stringWidth from "string-width";

const NUMBER = /^-?[\d,]+(\.\d+)?[%+]?$/;

/** Columns under their headings, without a final line end. Columns of numbers align right. */
export function formatTable(
  header: readonly string[],
  rows: readonly (readonly string[])[],
): string {
  const lines = [header, ...rows].map((row) => header.map((_, i) => printable(row[i] ?? "")));
  const layouts = header.map((_, column) => {
    const cells = lines.map((line) => line[column]!);
    return {
      width: cells.reduce((widest, cell) => Math.max(widest, stringWidth(cell)), 0),
      right: cells.slice(1).every((cell) => cell === "" || cell === "-" || NUMBER.test(cell)),
    };
  });
  const pad = (cell: string, column: number): string => {
    const { width, right } = layouts[column]!;
    const padding = " ".repeat(width - stringWidth(cell));
    return right ? padding + cell : cell + padding;
  };
  return lines.map((line) => line.map(pad).join("  ").trimEnd()).join("\n");
}

/** A name with a line end or a tab in it would break the columns. */
function printable(cell: string): string {
  return cell.replace(/[\t\r\n]+/g, " ");
}
