import type { Box, DraftBlock, Mark, Merge } from "@/lib/document/model";

/** A run of text on one baseline. A wide gap, such as between cells or columns, ends it. */
export interface Line {
  text: string;
  box: Box;
  fontSize: number;
  font?: string;
  /** Of its last character, as ARGB. */
  color?: number;
  bold?: boolean;
  monospaced?: boolean;
  /** The stretches in bold, italic or monospaced type. */
  marks?: Mark[];
  /** How many of its characters are set in a mathematical font. */
  mathCharacters?: number;
  /** How many raised or lowered characters its text shows as ordinary ones. */
  indices?: number;
  /** The spaces in it that are too narrow to end it, but could be the gaps between a table's cells. */
  gaps?: Gap[];
  /** It was made of pieces that stand far apart, such as a label and its value. */
  tabbed?: boolean;
  /** The direction of writing in degrees, clockwise. Absent for level text. */
  angle?: number;
  /** Not painted, like the layer that OCR software puts over a scan. */
  invisible?: boolean;
  /** Painted translucent or very pale, as watermarks are. */
  faint?: boolean;
  /** Entered in a form field or typed onto the page, and no part of its own text. */
  filled?: boolean;
  /** From 0 to 1, for recognised text. */
  confidence?: number;
  /** Present once the layout models have looked at the page. */
  sighting?: Sighting;
}

export interface Gap {
  /** Where the text after it starts. */
  index: number;
  /** Where it starts and ends, in shares of its line's length. */
  from: number;
  to: number;
}

/** What the layout models made of a line. */
export interface Sighting {
  /** Which of the page's tables it lies in, if any. */
  table?: number;
  /** The cell of that table that it lies in. */
  cell?: Merge;
  /** It lies in a chart, a picture or a displayed formula. */
  isInFigure?: boolean;
}

/** A heading that the file itself names. */
export interface DeclaredHeading {
  title: string;
  level: number;
}

/** What layout starts from, whether the page came from a text layer, from OCR or from OFD. In points. */
export interface PositionedPage {
  number: number;
  width: number;
  height: number;
  /** In the order that the file draws them. */
  lines: Line[];
  images: Box[];
  /** Horizontal and vertical strokes, as thin boxes. Finding them is costly, so it is done only on request. */
  rules(): Box[];
  /** Filled rectangles: shaded cells, panels, the bars of a chart. */
  fills?: Box[];
  /** Curves and slanted strokes: the stuff of vector figures, and of text that was turned into outlines. */
  drawings?: Box[];
  taggedHeadings?: DeclaredHeading[];
}

/** A line, or a finished block such as a table, to be put in reading order. */
export type Item = Line | { box: Box; block: DraftBlock };

export const textOf = (lines: Line[]) => lines.map(({ text }) => text).join(" ");
