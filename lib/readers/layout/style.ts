import { commonest, widthOf } from "./boxes";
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
  /** How much of the text is set in each of the commoner types. */
  typeShares?: Record<string, number>;
  /** The keys of lines that recur in the margins. */
  running?: string[];
  /** How near running text comes to the top and to the foot of a page, in points. */
  textMargins?: { top: number; foot: number };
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

/** The same for lines in one font and colour. */
export const faceOf = ({ font, color }: Line) => `${font} ${color}`;

/** The same for lines that are set alike. */
export const typeOf = (line: Line) => `${faceOf(line)} ${roundSize(line.fontSize)} ${!!line.bold}`;

/** How one type is used. */
export interface TypeUse {
  /** Of all the characters. */
  share: number;
  /** Of lines, and of those that end a sentence. */
  count: number;
  stops: number;
  /** Its longest line, in ems. */
  longest: number;
}

export function usesOfType(lines: Line[]): Map<string, TypeUse> {
  const uses = new Map<string, TypeUse>();
  const total = lines.reduce((sum, { text }) => sum + text.length, 0);
  for (const line of lines) {
    const type = typeOf(line);
    const use = uses.get(type) ?? uses.set(type, { share: 0, count: 0, stops: 0, longest: 0 }).get(type)!;
    use.share += line.text.length / total;
    use.count++;
    use.stops += Number(".。;；,，".includes(line.text.at(-1)!));
    use.longest = Math.max(use.longest, widthOf(line.box) / line.fontSize);
  }
  return uses;
}

const leastShare = 0.005;

export const sharesOfType = (lines: Line[]): Record<string, number> =>
  Object.fromEntries(
    [...usesOfType(lines)].flatMap(([type, { share }]) => (share < leastShare ? [] : [[type, share]])),
  );
