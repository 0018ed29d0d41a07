// An .xlsx file, streamed: rows go through the compressor to disk as they are read. The parts that
// list the sheets come last, since only then is it known how many sheets the rows took.
import { PassThrough, Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import type { Markup } from "../markup.js";
import { type PlacedChart, SHEET_LIMITS, type Sheet, STYLES, Worksheet } from "./worksheet.js";
import { NAMESPACE, XML_HEAD, xml } from "./xml.js";

const CHUNK_LENGTH = 1 << 16;
/** A fixed date keeps the workbook of one folder the same bytes. */
const ENTRY = { mtime: new Date(1980, 0, 1), forceDosTimestamp: true, compressionLevel: 3 };

/** The content type of each kind of part. A relationship to a part has the name of its kind. */
const CONTENT_TYPES = {
  officeDocument: "spreadsheetml.sheet.main",
  worksheet: "spreadsheetml.worksheet",
  styles: "spreadsheetml.styles",
  drawing: "drawing",
  chart: "drawingml.chart",
} as const;

interface Part {
  readonly kind: keyof typeof CONTENT_TYPES;
  /** From the folder `xl`. */
  readonly path: string;
}

/** Writes the sheets that `fill` adds, and resolves to their names. */
export async function writeXlsx(
  file: Writable,
  fill: (book: Xlsx) => Promise<void>,
  rowLimit: number = SHEET_LIMITS.rows,
): Promise<string[]> {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  zip.on("error", (error) => output.destroy(error));
  const book = new Xlsx(zip, rowLimit);
  const filled = fill(book)
    .then(() => book.finish())
    .catch((error) => {
      output.destroy(error);
      throw error;
    });
  return (await Promise.all([filled, pipeline(output, file)]))[0];
}

export class Xlsx {
  private readonly parts: Part[] = [];
  private readonly sheets: { name: string; worksheet: Worksheet; part: Part }[] = [];

  constructor(
    private readonly zip: ZipFile,
    private readonly rowLimit: number,
  ) {}

  /** Resolves to the names that the sheet got. Rows past the limit go on in "name 2", "name 3". */
  async add({ rows, ...sheet }: Sheet, place: "first" | "last" = "last"): Promise<string[]> {
    const source =
      Symbol.asyncIterator in rows ? rows[Symbol.asyncIterator]() : rows[Symbol.iterator]();
    const limit = sheet.header ? this.rowLimit : SHEET_LIMITS.rows;
    let next = await source.next();
    async function* xmlOf(worksheet: Worksheet): AsyncGenerator<string> {
      let text = worksheet.opening();
      for (; !next.done && worksheet.rows < limit; next = await source.next()) {
        text += worksheet.row(next.value);
        if (text.length < CHUNK_LENGTH) continue;
        yield text;
        text = "";
      }
      yield text + worksheet.closing();
    }
    const names: string[] = [];
    do {
      const [name, worksheet] = [this.freeName(sheet.name), new Worksheet(sheet)];
      const part = this.newPart("worksheet", "worksheets/sheet#.xml");
      const entry = new PassThrough();
      this.zip.addReadStream(entry, `xl/${part.path}`, ENTRY);
      await pipeline(Readable.from(xmlOf(worksheet)), entry);
      if (sheet.charts?.length) this.link(part, [this.addDrawing(sheet.charts)]);
      this.sheets[place === "first" ? "unshift" : "push"]({ name, worksheet, part });
      names.push(name);
    } while (!next.done);
    return names;
  }

  /** Ends the file, and returns the names of its sheets. */
  finish(): string[] {
    const styles = this.addPart("styles", "styles.xml", STYLES);
    const workbook = this.addPart("officeDocument", "workbook.xml", this.workbookXml());
    this.link(workbook, [...this.sheets.map(({ part }) => part), styles]);
    this.addFile("_rels/.rels", relationships([workbook], "xl/"));
    this.addFile("[Content_Types].xml", contentTypes(this.parts));
    this.zip.end();
    return this.sheets.map(({ name }) => name);
  }

  /** Excel refuses some signs in a name, a long name, and two names that differ only in case. */
  private freeName(wanted: string): string {
    const allowed = wanted.replace(/[[\]:*?/\\'\p{Cc}]|[^\0-\uffff]/gu, "_");
    for (let count = 1; ; count++) {
      const suffix = count > 1 ? ` ${count}` : "";
      const name = allowed.slice(0, SHEET_LIMITS.nameLength - suffix.length).trimEnd() + suffix;
      if (!this.sheets.some((sheet) => sheet.name.toLowerCase() === name.toLowerCase()))
        return name;
    }
  }

  private addDrawing(charts: readonly PlacedChart[]): Part {
    const drawing = this.addPart("drawing", "drawings/drawing#.xml", drawingXml(charts));
    this.link(
      drawing,
      charts.map((chart) => this.addPart("chart", "charts/chart#.xml", chart.xml)),
    );
    return drawing;
  }

  /** In the path, # stands for the part's number among those of its kind. */
  private newPart(kind: Part["kind"], path: string): Part {
    const number = this.parts.filter((part) => part.kind === kind).length + 1;
    this.parts.push({ kind, path: path.replace("#", String(number)) });
    return this.parts.at(-1)!;
  }

  private addPart(kind: Part["kind"], path: string, content: Markup): Part {
    const part = this.newPart(kind, path);
    this.addFile(`xl/${part.path}`, content);
    return part;
  }

  /** Lets a part refer to the targets as rId1, rId2 and so on. */
  private link({ path }: Part, targets: readonly Part[]): void {
    const list = relationships(targets, path.includes("/") ? "../" : "");
    this.addFile(`xl/${path.replace(/[^/]+$/, "_rels/$&.rels")}`, list);
  }

  private addFile(path: string, content: Markup): void {
    this.zip.addBuffer(Buffer.from(content.text), path, ENTRY);
  }

  private workbookXml(): Markup {
    const entries = this.sheets.map(
      ({ name }, i) => xml`<sheet name="${name}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`,
    );
    const filters = this.sheets.map(
      ({ name, worksheet }, i) =>
        worksheet.sheet.hasFilter === true &&
        xml`<definedName name="_xlnm._FilterDatabase" localSheetId="${i}" hidden="1">'${name}'!${worksheet.range()}</definedName>`,
    );
    return xml`${XML_HEAD}<workbook xmlns="${NAMESPACE.sheet}" xmlns:r="${NAMESPACE.relationships}">
<bookViews><workbookView/></bookViews><sheets>${entries}</sheets><definedNames>${filters}</definedNames>
<calcPr fullCalcOnLoad="1"/></workbook>`;
  }
}

function drawingXml(charts: readonly PlacedChart[]): Markup {
  const corner = (column: number, row: number): Markup =>
    xml`<xdr:col>${column}</xdr:col><xdr:colOff>0</xdr:colOff><xdr:row>${row}</xdr:row><xdr:rowOff>0</xdr:rowOff>`;
  const anchors = charts.map(
    ({ title, column, top, rows }, i) => xml`<xdr:twoCellAnchor>
<xdr:from>${corner(column, top)}</xdr:from><xdr:to>${corner(column + 1, top + rows)}</xdr:to>
<xdr:graphicFrame macro="">
<xdr:nvGraphicFramePr><xdr:cNvPr id="${i + 2}" name="Chart ${i + 1}" descr="${title}"/><xdr:cNvGraphicFramePr/></xdr:nvGraphicFramePr>
<xdr:xfrm><a:off x="0" y="0"/><a:ext cx="0" cy="0"/></xdr:xfrm>
<a:graphic><a:graphicData uri="${NAMESPACE.chart}"><c:chart xmlns:c="${NAMESPACE.chart}" xmlns:r="${NAMESPACE.relationships}" r:id="rId${i + 1}"/></a:graphicData></a:graphic>
</xdr:graphicFrame><xdr:clientData/></xdr:twoCellAnchor>`,
  );
  return xml`${XML_HEAD}<xdr:wsDr xmlns:xdr="${NAMESPACE.sheetDrawing}" xmlns:a="${NAMESPACE.drawing}">${anchors}</xdr:wsDr>`;
}

/** `prefix` leads from the part that has these relationships to the folder `xl`. */
function relationships(targets: readonly Part[], prefix: string): Markup {
  const entries = targets.map(
    ({ kind, path }, i) =>
      xml`<Relationship Id="rId${i + 1}" Type="${NAMESPACE.relationships}/${kind}" Target="${prefix}${path}"/>`,
  );
  return xml`${XML_HEAD}<Relationships xmlns="${NAMESPACE.package}/relationships">${entries}</Relationships>`;
}

function contentTypes(parts: readonly Part[]): Markup {
  const family = "application/vnd.openxmlformats";
  const entries = parts.map(
    ({ kind, path }) =>
      xml`<Override PartName="/xl/${path}" ContentType="${family}-officedocument.${CONTENT_TYPES[kind]}+xml"/>`,
  );
  return xml`${XML_HEAD}<Types xmlns="${NAMESPACE.package}/content-types">
<Default Extension="rels" ContentType="${family}-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>${entries}</Types>`;
}
