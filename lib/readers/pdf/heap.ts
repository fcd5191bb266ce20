import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";

/**
 * mupdf's structured text is read where it lies in WASM memory. `asJSON` rounds to whole points and has no glyph
 * positions, and `walk` makes a finalized object for every character and cuts those beyond U+FFFF in half.
 * These are the fields' offsets in 32-bit words, from mupdf's structured-text.h. A test holds them against `walk`.
 */
export const pageField = { firstBlock: 6 };
export const blockField = {
  type: 0,
  box: 2,
  firstLine: 6,
  vectorFlags: 6,
  vectorColor: 7,
  placing: 6,
  image: 12,
  previous: 13,
  next: 14,
};
export const lineField = { vertical: 0, direction: 1, firstChar: 7, next: 10 };
export const charField = { code: 0, flags: 1, color: 2, origin: 3, quad: 5, size: 13, font: 14, next: 15 };

export const blockType = { text: 0, image: 1, vector: 3 };
export const vectorFlag = { stroked: 1, rectangle: 2, continues: 4 };
export const charFlag = {
  synthetic: 4 << 16,
  bold: 8 << 16,
  painted: (16 | 32 | 64) << 16,
  clipping: 64 << 16,
  unmapped: 128 << 16,
  /** These are set by Factloom, in bits that mupdf leaves free. */
  struck: 1 << 30,
  /** A space comes before the glyph, or none does, whatever the gap says. */
  spaced: 1 << 29,
  joined: 1 << 28,
};

export interface Heap {
  words: Int32Array;
  floats: Float32Array;
}

const probe = new mupdf.Buffer(" ");

/** Valid until mupdf next allocates, since memory that grows is replaced. */
export function viewHeap(): Heap {
  const { buffer } = probe.asUint8Array();
  return { words: new Int32Array(buffer), floats: new Float32Array(buffer) };
}

/** The word index of the structure that a field points to, or 0. */
export const follow = ({ words }: Heap, field: number) => words[field]! >>> 2;

export const boxAt = ({ floats }: Heap, at: number): Box => [
  floats[at]!,
  floats[at + 1]!,
  floats[at + 2]!,
  floats[at + 3]!,
];

/** How little an ARGB colour shows on white: 0 for solid ink, 1 for none. */
export function paleness(color: number): number {
  const darkest = Math.min((color >> 16) & 255, (color >> 8) & 255, color & 255);
  return 1 - ((color >>> 24) / 255) * (1 - darkest / 255);
}
