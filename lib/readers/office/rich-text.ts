import type { BlockKind, DraftBlock, Mark, Place } from "@/lib/document/model";
import { sliceBlock } from "@/lib/document/slice";

export type Form = Pick<Mark, "type" | "href">;

export const plainBlock = (kind: BlockKind, text: string, page: number): DraftBlock => ({
  kind,
  text,
  places: [{ start: 0, end: text.length, page }],
});

/** Marks never overlap, so the form that says most wins. */
export function formOf(style: { code?: boolean; bold?: boolean; italic?: boolean }, href?: string): Form | undefined {
  if (href && /^(https?|mailto|ftp|tel):/i.test(href)) return { type: "link", href };
  if (style.code) return { type: "code" };
  return style.bold ? { type: "strong" } : style.italic ? { type: "emphasis" } : undefined;
}

const onBaseline = "0123456789+-−()";
const scripts = { above: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", below: "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎" };

/** How a run is set. Lengths are in points. */
export interface Setting {
  size?: number;
  /** `superscript` or `subscript`. */
  shift?: string;
  /** Above the baseline. */
  rise?: number;
}

/** A run is a script when it says so, or when it is moved off the line of the text before it and is smaller or far off. */
export function sideOf(
  { shift, rise = 0, size = 10 }: Setting,
  line: Setting | undefined,
): "above" | "below" | undefined {
  if (shift === "superscript" || shift === "subscript") return shift === "superscript" ? "above" : "below";
  const moved = line && rise !== 0 ? rise - (line.rise ?? 0) : 0;
  if (moved === 0 || (size >= (line?.size ?? 10) && Math.abs(moved) < size / 4)) return undefined;
  return moved > 0 ? "above" : "below";
}

/** Raised and lowered numbers keep their place, or 10³ would read as 103. */
export const shiftDigits = (text: string, side: keyof typeof scripts) =>
  /^[\d+\-−() ]+$/.test(text) ? text.replace(/\S/g, (sign) => scripts[side][onBaseline.indexOf(sign)]!) : text;

/** A paragraph as its runs arrive. */
export class RichText {
  text = "";
  private readonly marks: Mark[] = [];
  private readonly places: Place[] = [];

  add(text: string, page: number, form?: Form): void {
    if (!text) return;
    if (form?.type === "math" && this.marks.at(-1)?.type === "math" && this.marks.at(-1)?.end === this.text.length)
      this.add(" ", page);
    const start = this.text.length;
    const end = start + text.length;
    this.text += text;
    const [place, mark] = [this.places.at(-1), this.marks.at(-1)];
    if (place?.page === page) place.end = end;
    else this.places.push({ start, end, page });
    if (!form) return;
    if (mark?.end === start && mark.type === form.type && mark.href === form.href) mark.end = end;
    else this.marks.push({ start, end, ...form });
  }

  /** The trimmed block, after a label such as its number; nothing if it is blank. */
  toBlock(kind: BlockKind, label = ""): DraftBlock | undefined {
    const { text, marks, places } = this;
    const trimmed = text.trim();
    if (!trimmed) return undefined;
    const whole: DraftBlock = marks.length > 0 ? { kind, text, places, marks } : { kind, text, places };
    const block = kind === "code" || trimmed.length === text.length ? whole : sliceBlock(whole, 0);
    const [first] = block.marks ?? [];
    if (!label && first?.type === "math" && first.end - first.start === trimmed.length) block.kind = "formula";
    return label ? withLabel(block, label) : block;
  }
}

function withLabel(block: DraftBlock, label: string): DraftBlock {
  for (const span of [...block.places, ...(block.marks ?? [])]) {
    span.start += label.length;
    span.end += label.length;
  }
  block.places[0]!.start = 0;
  block.text = label + block.text;
  return block;
}

/** The blocks of a note, the first of them starting with the mark that cites it. */
export function asFootnote(blocks: DraftBlock[], mark: string): DraftBlock[] {
  return blocks.map((block, index) => {
    if (block.kind === "table" || block.kind === "figure") return block;
    const { level, bullet, look, ...note } = index === 0 && mark ? withLabel(block, `${mark} `) : block;
    return { ...note, kind: "footnote" };
  });
}
