import { widthOf } from "./boxes";
import { type Line, type PositionedPage, textOf } from "./positioned";
import { bodySizeOf, roundSize } from "./style";

// A running head that changes with the chapter is known by its slot: a height and a size of type above the text.

/** A number and a title on each side. */
const mostPieces = 4;
const sectionNumber = /^(?:第.{1,4}[章节]|§? ?\d{1,2}(?:\.\d{1,2})+ \D)/;

interface Use {
  page: PositionedPage;
  lines: Line[];
}

function slotKey({ box, fontSize }: Line, { height }: PositionedPage, shift = 0): string | undefined {
  return box[3] < 0.12 * height ? `slot ${Math.round(box[3] / 2) + shift} ${roundSize(fontSize)}` : undefined;
}

/** A label with its value, such as 姓名：…, heads a form and is part of it. */
const couldHead = (lines: Line[], { width }: PositionedPage) =>
  lines.length <= mostPieces &&
  lines.reduce((sum, { box }) => sum + widthOf(box), 0) < 0.7 * width &&
  !/[：。]/.test(textOf(lines));

function standsAlone({ page, lines }: Use): boolean {
  const { box, fontSize } = lines[0]!;
  return (
    couldHead(lines, page) && page.lines.filter((other) => other.box[3] < box[3] + 2 * fontSize).length <= mostPieces
  );
}

/** Its words come again on another page, or name sections in a type that is too modest for their own headings. */
function holdsHeads(uses: Use[], bodySize: number): boolean {
  if (uses.length < 3 || !uses.every(standsAlone)) return false;
  const texts = uses.map(({ lines }) => textOf(lines)).filter((text) => /\p{L}{2}/u.test(text));
  const isModest = uses.every(({ lines }) => lines.every(({ fontSize, bold }) => fontSize <= bodySize && !bold));
  return (
    new Set(texts).size < texts.length || (isModest && texts.filter((text) => sectionNumber.test(text)).length > 2)
  );
}

/** The keys of the slots that hold heads in a sample of pages. */
export function findHeadSlots(pages: PositionedPage[]): string[] {
  const slots = new Map<string, Use[]>();
  for (const page of pages) {
    for (const line of page.lines) {
      const key = slotKey(line, page);
      if (!key) continue;
      const uses = slots.get(key) ?? slots.set(key, []).get(key)!;
      if (uses.at(-1)?.page !== page) uses.push({ page, lines: [] });
      uses.at(-1)!.lines.push(line);
    }
  }
  const bodySize = bodySizeOf(pages.flatMap(({ lines }) => lines)) ?? 0;
  return [...slots].filter(([, uses]) => holdsHeads(uses, bodySize)).map(([key]) => key);
}

export const fillsHeadSlot = (row: Line[], page: PositionedPage, running: string[] = []): boolean =>
  row.some((line) => [0, 1, -1].some((shift) => running.includes(slotKey(line, page, shift) ?? ""))) &&
  couldHead(row, page);
