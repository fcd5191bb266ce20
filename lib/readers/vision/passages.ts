import type { DraftBlock } from "@/lib/document/model";
import type { Repair } from "./edits";
import { type Edge, type Findings, type Gap, wholeLinesOf } from "./gaps";
import { byBlock, countWords, isDigit, isHan, keysOf, type Letter, spanOf, splitBy, textOf } from "./letters";
import { hasMath, printedText, spanBetween } from "./splice";
import { isAside } from "./witness";

export const takesText = ({ kind, marks, text }: DraftBlock) =>
  !/formula|figure|table/.test(kind) && !(marks?.[0]?.type === "math" && marks[0].end - marks[0].start === text.length);

const crossesCells = ({ kind }: DraftBlock, text: string) => kind === "table" && /[\t\n]/.test(text);

/** Old fonts lose ligatures, accents and last letters in the text layer, and spell their symbols as odd letters. */
function isLayersFault(wrong: Letter[], right: Letter[]): boolean {
  const [ours, theirs] = [keysOf(wrong), keysOf(right)];
  const withoutLigatures = (keys: string) => keys.replace(/ff[il]?|f[il]/g, "");
  if (withoutLigatures(ours) === withoutLigatures(theirs)) return true;
  if ([...wrong, ...right].some(isHan)) return false;
  const { end, place } = right.at(-1)!;
  if (ours.startsWith(theirs) && (end === place.end || ours.length === theirs.length + 1) && !isDigit(wrong.at(-1)!))
    return true;
  return right.length < 30 && /^[ -~]*$/.test(ours) !== /^[ -~]*$/.test(theirs);
}

/** Puts the printed words or number in place of the model's. */
function correct(found: Findings, wrong: Letter[], right: Letter[]): Repair | undefined {
  const { block } = wrong[0]!;
  const isSameSort = [...wrong, ...right].every(isDigit) || (countWords(wrong) > 0 && countWords(right) > 0);
  const hasMoved = right.length >= 12 && found.readElsewhere(right, wrong) > 0.7;
  if (!isSameSort || hasMoved || isLayersFault(wrong, right) || byBlock(right).length > 1) return;
  if (hasMath(block, spanOf(wrong)) || crossesCells(block, textOf(wrong)) || textOf(right).includes("\ufffd")) return;
  return { kind: "changed", block, ...spanOf(wrong), text: textOf(right).replace(/\s+/g, " ") };
}

/** Puts the gap's letters in beside its one edge or between its two, in place of the model's own wording there. */
function putBack(found: Findings, gap: Gap, own: Letter[], isWording: boolean): Repair | undefined {
  const { letters, before, after } = gap;
  const { block } = (before ?? after)!.read;
  const span = spanBetween(before, after);
  if (span.start > span.end || crossesCells(block, block.text.slice(span.start, span.end))) return;
  const isPlain = !hasMath(block, span) && (isWording || own.length === 0);
  const isAmongWords = isPlain && !before?.read.math && !after?.read.math;
  const isInLine =
    before && before.printed.block === after?.printed.block && own.length === 0 && wholeLinesOf(gap).length === 0;
  const isTelling = letters.length >= (isInLine ? 2 : 5) || (isInLine && (isDigit(letters[0]!) || isHan(letters[0]!)));
  if (countWords(letters) < (isPlain ? 1 : 3) && !(isAmongWords && isTelling)) return;
  if (letters.length > 2 && found.readElsewhere(letters, isWording ? own : []) > 0.7) return;

  const glue = block.kind === "code" ? "\n" : " ";
  const held = block.text.slice(span.start, span.end).match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  if (isPlain && held <= own.length)
    return { kind: "dropped", block, ...span, text: printedText(letters, glue, before, after) };
  if (isWording && !hasMath(block, spanOf(own)))
    return { kind: "dropped", block, ...spanOf(own), text: printedText(letters, glue) };
  // Signs that come first on the page are the formula that the model has here.
  const isLast = after && (!before || /[\p{Sm}]/u.test(printedText(letters.slice(0, 1), glue, before)));
  const [at, text] = [isLast ? span.end : span.start, printedText(letters, glue)];
  const space = isHan(letters[0]!) ? "" : glue;
  return { kind: "dropped", block, start: at, end: at, text: isLast ? text + space : space + text };
}

function repairAt(found: Findings, gap: Gap): Repair[] {
  const { letters, before, after } = gap;
  const edge = (before ?? after)!;
  const own = edge.free.filter(({ block }) => block === edge.read.block);
  const isWording =
    own.length > 0 &&
    !own.some(({ math }) => math) &&
    (own.length < (gap.enclosed ? 24 : 12) || found.printedElsewhere(own, letters) < 0.6);
  const isAlike = letters.length <= 2 * own.length + 4 && own.length <= 2 * letters.length + 4;
  const repair = isWording && isAlike ? correct(found, own, letters) : putBack(found, gap, own, isWording);
  return repair ? [repair] : [];
}

/** A block of the model's beside the gap, with no twins, that is a misreading or a scrap of this passage. */
function findMisread({ before, after }: Gap, letters: Letter[]): Letter[] | undefined {
  return [before, after]
    .flatMap((edge) => byBlock(edge?.free ?? []).slice(0, 8))
    .find((own) => {
      const { block } = own[0]!;
      if (block === before?.read.block || block === after?.read.block || !takesText(block)) return false;
      if (
        own.length > 1.5 * letters.length ||
        countWords(own) === 0 ||
        hasMath(block, { start: 0, end: block.text.length })
      )
        return false;
      const [ours, theirs] = [keysOf(own), keysOf(letters)];
      let [start, end] = [0, 0];
      while (start < ours.length && ours[start] === theirs[start]) start++;
      while (start + end < ours.length && ours.at(-1 - end) === theirs.at(-1 - end)) end++;
      return start + end >= (theirs.length > 1.5 * ours.length ? 1 : 0.6) * ours.length;
    });
}

function replaceBlock(own: Letter[], letters: Letter[]): Repair[] {
  const { block } = own[0]!;
  if (keysOf(own) === keysOf(letters) || isLayersFault(own, letters)) return [];
  return [{ kind: "changed", block, start: 0, end: block.text.length, text: printedText(letters, " ") }];
}

/** Whether the model's word is the two halves that the page has on either side of something that interrupts it. */
function isJoinedWord(own: Letter[], letters: Letter[]): boolean {
  const words = byBlock(letters).length > 1 ? splitBy(letters, ({ word }) => word) : [];
  return words.length > 1 && keysOf(own) === keysOf([...words[0]!, ...words.at(-1)!]);
}

/** How strongly a passage's letters belong at an edge: not at all, by the passage, by the line, or by a broken word. */
function pullOf(edge: Edge | undefined, letter: Letter): number {
  if (edge?.printed.block !== letter.block || !takesText(edge.read.block)) return 0;
  if (edge.free.some(({ block }) => block === edge.read.block)) return 4;
  return edge.printed.place === letter.place ? 3 : edge.read.block.kind === "heading" ? 1 : 2;
}

/** Repairs a gap inside the model's own blocks. Gives back the passages that belong to none of them. */
export function repairPassages(found: Findings, gap: Gap): { repairs: Repair[]; apart: Letter[][] } {
  const { before, after } = gap;
  const pieces = byBlock(gap.letters);
  const whole = pieces.filter(
    ([first]) => first!.block !== before?.printed.block && first!.block !== after?.printed.block,
  );
  const block = gap.enclosed && before?.read.block === after?.read.block ? before?.read.block : undefined;
  if (block) {
    const lines = wholeLinesOf({ ...gap, letters: whole.flat() }).map(([first]) => found.lineOf(first!));
    const floats = lines.some((line) => isAside(line) || /caption|footnote/.test(line.source!.kind));
        const apart = new Set(floats || (lines.length > 2 && block.kind !== "code") ? whole : []);
    const letters = pieces.filter((piece) => !apart.has(piece)).flat();
    const isOpen = letters.length > 0 && (takesText(block) || block.kind === "table") && !isJoinedWord(before!.free, letters);
    return { repairs: isOpen ? repairAt(found, { ...gap, letters }) : [], apart: [...apart] };
  }
  const [repairs, apart]: [Repair[], Letter[][]] = [[], []];
  for (const letters of pieces) {
    const [left, right] = [pullOf(before, letters[0]!), pullOf(after, letters.at(-1)!)];
    const misread = Math.max(left, right) < 4 && pieces.length <= 8 ? findMisread(gap, letters) : undefined;
    if (misread) repairs.push(...replaceBlock(misread, letters));
    else if (left + right === 0) apart.push(letters);
    else repairs.push(...repairAt(found, { letters, enclosed: false, ...(left >= right ? { before } : { after }) }));
  }
  return { repairs, apart };
}
