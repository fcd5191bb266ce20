import { type DraftBlock, firstPageOf } from "@/lib/document/model";
import { parseNumbering } from "./numbering";
import { isProse, keyOf } from "./titles";

/** A table of contents that is being read. */
export interface Contents {
  /** Its first few entries. The text begins where one of them comes again. */
  opening: string[];
  paged: boolean;
  /** In points: the type of its own title, and of its last entry. */
  titleSize?: number;
  entrySize?: number;
  lastPage?: number;
}

const leader = /(?:[.·•…．_-] ?){4}\s*[(（]?(?:\d{1,4}|[IVXivxⅠ-Ⅻ]{1,5})[)）]?$|……\s*\d{1,4}$|…{5}$/;
const pageNumber = /[\s.·…](?:\d{1,4}|[IVX]{1,4})$/;

/** Whether a line has dots that lead to a page number. */
export const hasLeader = (text: string): boolean => leader.test(text.slice(-24));

/** The page of an entry such as "2 Firing 14", which has a number at each end and no dots between. */
function pageOfEntry(block: DraftBlock | undefined): number {
  const numbering = block && block.text.length < 120 && !block.look?.declared && parseNumbering(block.text);
  return numbering ? Number(/\p{L}.* (\d{1,3})$/u.exec(block.text.slice(numbering.length))?.[1]) : NaN;
}

/** Whether a block is an entry of contents that have no title that we know, and no dots. */
export function isPagedEntry(block: DraftBlock, before?: DraftBlock["kind"], next?: DraftBlock, third?: DraftBlock) {
  const page = block.places[0]?.box ? pageOfEntry(block) : NaN;
  if (Number.isNaN(page)) return false;
  // "Case 1" and "Case 2" are titles, though they count up as pages do.
  const [words, nextWords] = [block, next].map((each) => each?.text.replace(/\P{L}/gu, ""));
  if (words === nextWords) return false;
  const isAmongEntries = before === "contents" ? !isProse(next?.text ?? "") : next?.kind === "contents";
  return isAmongEntries || (page <= pageOfEntry(next) && pageOfEntry(next) <= pageOfEntry(third));
}

/** What follows the contents opens a page, in type as large as their title's. */
function opensNextPart({ titleSize = Infinity, entrySize = Infinity, lastPage }: Contents, block: DraftBlock): boolean {
  const size = block.look?.fontSize ?? 0;
  return (
    block.kind === "heading" && firstPageOf(block) !== lastPage && size > Math.max(0.95 * titleSize, 1.2 * entrySize)
  );
}

/** Whether a block is one more entry of the contents, which it is then counted among. */
export function takeEntry(contents: Contents, block: DraftBlock, next: DraftBlock | undefined): boolean {
  const { text } = block;
  const led = block.kind === "contents" || hasLeader(text);
  const paged = led || (pageNumber.test(text.slice(-6)) && parseNumbering(text)?.length !== text.length);
  const key = keyOf(text.slice(0, 200).replace(paged ? pageNumber : "", "")).replace(/[·…]/g, "");
  if (!led) {
    if (text.length > 120 || isProse(text) || block.look?.declared || opensNextPart(contents, block)) return false;
    const again = contents.opening.some((entry) => entry === key || (parseNumbering(text) && entry.startsWith(key)));
    const nextIsPaged =
      next?.kind === "contents" || hasLeader(next?.text ?? "") || pageNumber.test(next?.text.slice(-6) ?? "");
    const opensText = contents.opening.length === 0 || !parseNumbering(text);
    if (
      !paged &&
      (again || (contents.paged && !nextIsPaged) || (opensText && next && isProse(next.text) && !nextIsPaged))
    )
      return false;
  }
  if (contents.opening.length < 4) contents.opening.push(key);
  contents.paged ||= paged;
  contents.entrySize = block.look?.fontSize;
  contents.lastPage = firstPageOf(block);
  return true;
}
