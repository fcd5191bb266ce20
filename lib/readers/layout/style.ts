import { commonest } from "./boxes";
import type { Line } from "./positioned";

export interface OutlineEntry {
  title: string;
  level: number;
  page: number;
}

/** What a sample of pages says of the whole document. */
export interface DocumentStyle {
  bodySize?: number;
  /** The sizes of type above the body's, largest first. */
  headingSizes?: number[];
  /** The keys of lines that recur in the margins. */
  running?: string[];
  /** Words that are written with a hyphen inside a line, in lower case. */
  compounds?: string[];
  outline?: OutlineEntry[];
  /** The keys of pictures that recur in one place. */
  templateArt?: string[];
  /** All in fixed pitch, which then does not mean code. */
  typewritten?: boolean;
}

export const isTypewritten = (lines: Line[]) => lines.filter((line) => line.monospaced).length > 0.95 * lines.length;

/** Recognised lines have only a rough size, and no font or weight. */
export const hasExactType = ({ font, invisible }: Line): boolean => font !== undefined && !invisible;

/** Whether most lines are the unpainted text that OCR software lays over a scan. */
export const isScanLayer = (lines: Line[]) => lines.filter(({ invisible }) => invisible).length > lines.length / 2;

export const roundSize = (size: number) => Math.round(size * 2) / 2;

/** Code and the short cells of tables count for little, however many they are. */
export const bodySizeOf = (lines: Line[]) =>
  commonest(
    lines,
    (line) => roundSize(line.fontSize),
    (line) => (line.monospaced || line.text.length < 16 ? 0.03 : 1) * line.text.length,
  );

/** Makes a function that gives the share of the text that is set in the same font and size as a line. */
export function sharesOfType(lines: Line[]): (line: Line) => number {
  const lengths = new Map<string | undefined, Map<number, number>>();
  let total = 0;
  for (const { font, fontSize, text } of lines) {
    const sizes = lengths.get(font) ?? lengths.set(font, new Map()).get(font)!;
    sizes.set(fontSize, (sizes.get(fontSize) ?? 0) + text.length);
    total += text.length;
  }
  return ({ font, fontSize }) => (lengths.get(font)?.get(fontSize) ?? 0) / total;
}
