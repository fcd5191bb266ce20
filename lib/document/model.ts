import type { Notice } from "@/lib/errors";

/** `[left, top, right, bottom]` in the units of the page's width and height, origin top-left, as displayed. */
export type Box = [left: number, top: number, right: number, bottom: number];

export type Reader = "text-layer" | "vision" | "ocr" | "native";

/** Offsets into a block's text, in UTF-16 units. */
export interface Span {
  start: number;
  end: number;
}

/** Where a stretch of a block's text came from: a line on a page, or a row of a table or sheet. */
export interface Place extends Span {
  page: number;
  box?: Box;
  sheet?: string;
  /** As the spreadsheet numbers it, from 1. */
  row?: number;
}

/**
 * Text that is shown but does not count, so it gives no fact: `struck` out, in a row or column that its author made
 * `hidden`, or `unread` because its codes cannot be trusted and nothing could check them against the page's picture.
 */
export const voidMarkTypes = ["struck", "hidden", "unread"] as const;
export const markTypes = ["strong", "emphasis", "code", "math", "link", ...voidMarkTypes] as const;

/** Inline form. Marks never overlap, and a void one wins. A `math` mark covers the bare TeX, without dollar signs. */
export interface Mark extends Span {
  type: (typeof markTypes)[number];
  href?: string;
}

/** A merged cell: its top-left position from 0, and its size. The cells that it covers are empty. */
export interface Merge {
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export interface TableShape {
  headerRows: number;
  /** Set once the user has chosen the header: how many of the header rows are titles above it. */
  titleRows?: number;
  merges: Merge[];
  /** What the table is about, for its facts: the caption or title, and a line such as 单位：万元. */
  caption?: string;
  /** A further part of the table in the block before. It repeats the header rows, so it can be read alone. */
  continues?: boolean;
  /** In a further part, the numbered rows that were still open where the part before ended. */
  openRows?: string[];
}

export type BlockKind =
  | "heading"
  | "paragraph"
  /** One item of a list. Its text starts with its number when it has one; a bullet is dropped. */
  | "list"
  /** The text is a rectangular grid: a line a row, a tab between cells. See `table.ts`. */
  | "table"
  /** The text is a description, and may be empty. */
  | "figure"
  | "caption"
  /** The text is TeX when one `math` mark covers it, and otherwise the characters as printed. */
  | "formula"
  | "code"
  | "footnote"
  /** A line of a table of contents. */
  | "contents"
  /** A running header or footer, a page number or a watermark: kept, but no part of the text. */
  | "furniture";

/** How a block looked, as evidence for headings and for joining across pages. Readers give what they know. */
export interface Look {
  /** In points. */
  fontSize?: number;
  bold?: boolean;
  centered?: boolean;
  /** The first line is indented. */
  indented?: boolean;
  /** The last line runs to the right edge of its column. */
  fullLastLine?: boolean;
  /** The file itself says that this is a heading: its outline, a style or a tag. */
  declared?: boolean;
  /** Of a possible heading on a page: its font and colour, and the log odds that the page alone gives it. */
  face?: string;
  odds?: number;
  /** Of a heading that the printed contents list: how far in its entry starts, in points. */
  listedAt?: number;
  /** It is a row of a first page's head, and says where and when the document appeared. */
  masthead?: boolean;
  /** It is a figure with a picture that nothing looked into, so any text there is missing. */
  unread?: boolean;
}

/** A block as a reader yields it. */
export interface DraftBlock {
  kind: BlockKind;
  /** Plain text, never Markdown. Outside tables and code, a newline is a forced line break. */
  text: string;
  /** In text order. At least one, so that every block has a page. */
  places: Place[];
  marks?: Mark[];
  /** A heading's level or a list item's depth, from 1. */
  level?: number;
  /** A list item that had a bullet rather than a number. */
  bullet?: boolean;
  table?: TableShape;
  /** The name of a figure's picture among the page's images. Without it, the picture is cropped from the page. */
  image?: string;
  /** A code block's language. */
  language?: string;
  look?: Look;
  /** From 0 to 1, where it differs from the page's. */
  confidence?: number;
}

/** A block of the assembled document. */
export interface Block extends DraftBlock {
  /** `page.index` of the draft that it starts in, with a suffix where one draft became several blocks. */
  id: string;
  /** Rises when the text changes. */
  revision: number;
  reader: Reader | "user";
  confidence: number;
  /** The id of the heading above it, or its own id for a heading; `preambleId` before the first heading. */
  sectionId: string;
}

export const preambleId = "start";

export interface Section {
  /** The id of its heading block, or `preambleId`, which has level 0 and no title. */
  id: string;
  parentId: string | null;
  level: number;
  title: string;
  firstPage: number;
  lastPage: number;
}

/** Why a page's text layer is not enough. After `unread`, `formula` and `table`, its blocks are still usable. */
export type PageNeed = "no-text" | "watermark-only" | "garbled" | "poor-ocr" | "unread" | "formula" | "table";

/** What a reader makes of one page, slide or sheet. */
export interface PageReading {
  /** From 1. */
  number: number;
  reader: Reader;
  /** In points. Absent where the format has no page geometry. */
  size?: { width: number; height: number };
  /** In reading order. Empty for a blank page, and for text that cannot be trusted. */
  blocks: DraftBlock[];
  confidence: number;
  warnings: Notice[];
  need?: PageNeed;
  /** Embedded pictures. Names are unique in the file, safe as file names, and end in the picture's extension. */
  images?: { name: string; bytes: Uint8Array }[];
}

export const firstPageOf = (block: Pick<DraftBlock, "places">): number => block.places[0]?.page ?? 1;
export const lastPageOf = (block: Pick<DraftBlock, "places">): number => block.places.at(-1)?.page ?? 1;

/** The lines or rows that a span touches, or the last one before it. */
export function placesOf(block: Pick<DraftBlock, "places">, span: Span): Place[] {
  const touched = block.places.filter((place) => place.start < span.end && span.start < place.end);
  if (touched.length > 0) return touched;
  const nearest = block.places.findLast((place) => place.start <= span.start) ?? block.places[0];
  return nearest ? [nearest] : [];
}
