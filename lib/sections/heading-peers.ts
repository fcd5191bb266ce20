import type { Block, Look } from "@/lib/document/model";
import { parseNumbering } from "./numbering";

// A page shows few headings. The document shows which types it sets them in, and its contents name them.

/** What the pages so far say of the possible headings of a printed document. */
export interface Peers {
  /** For each type: how many possible headings are set in it, and the sum of their chances. */
  types: Record<string, [count: number, chances: number]>;
  /** The entries of the contents that have not been met yet, with how far in each starts, in points. */
  listed: Record<string, number>;
  /** The last few headings. */
  recent: { key: string; number?: string; size: number }[];
}

export const noPeers = (): Peers => ({ types: {}, listed: {}, recent: [] });

/** These keep the state small. */
const most = { types: 60, listed: 500, recent: 12, characters: 40 };
/** In log odds: what a place in the contents adds, and a type that is all headings against one that has none. */
const weight = { listed: 5, type: 5 };
/** A type whose other lines are headings this often neither adds nor takes away. */
const neutralShare = 0.3;
const fewestPeers = 2;
/** A false heading gives no facts and misfiles what follows it, so the log odds must be clearly for one. */
const leastOdds = 0.4;

/** The same for headings that are set alike. */
export const typeOfLook = ({ face, fontSize = 0, bold }: Look): string => `${face} ${Math.round(fontSize)} ${!!bold}`;

const chanceOf = (odds: number) => 1 / (1 + Math.exp(-odds));

const numberOf = (text: string) => parseNumbering(text)?.path.join();

function entryKey(text: string): string {
  const words = text.slice(parseNumbering(text)?.length ?? 0, 200);
  // The prefix keeps "constructor" from being found in every object.
  return `#${words.toLowerCase().replace(/\P{L}/gu, "").slice(0, most.characters)}`;
}

export function noteTypes({ types }: Peers, page: Block[]): void {
  for (const { look } of page) {
    if (look?.odds === undefined) continue;
    const type = typeOfLook(look);
    if (!types[type] && Object.keys(types).length >= most.types)
      delete types[Object.keys(types).reduce((a, b) => (types[b]![1] < types[a]![1] ? b : a))];
    const [count, chances] = types[type] ?? [0, 0];
    types[type] = [count + 1, chances + chanceOf(look.odds)];
  }
}

export function noteEntry({ listed }: Peers, { text, places }: Block): void {
  const [key, left] = [entryKey(text.replace(/[. …][ivx]+$/i, "")), places[0]?.box?.[0]];
  if (left !== undefined && key.length > 2 && Object.keys(listed).length < most.listed) listed[key] ??= left;
}

export function noteHeading({ recent }: Peers, { text, look }: Block): void {
  if (!look?.face || !look.fontSize) return;
  recent.push({ key: entryKey(text), number: numberOf(text), size: look.fontSize });
  recent.splice(0, recent.length - most.recent);
}

/** Whether a line has the words of a recent heading in smaller type, as a running head has at the top of a page. */
export function echoesHeading({ recent }: Peers, { text, look }: Block): boolean {
  if (!look?.fontSize || look.declared || text.length > 2 * most.characters) return false;
  const [key, number, size] = [entryKey(text), numberOf(text), look.fontSize];
  return (
    key.length > 2 &&
    recent.some((heading) => heading.key === key && (!number || heading.number === number) && size < 0.9 * heading.size)
  );
}

/** A block that its page left in doubt, as a heading or as text. */
export function weighAmongPeers({ types, listed }: Peers, block: Block): Block {
  const { odds, ...look } = block.look ?? {};
  if (odds === undefined) return block;
  const [count, chances] = types[typeOfLook(look)] ?? [1, chanceOf(odds)];
  const share = (chances - chanceOf(odds) + neutralShare) / count;
  const key = entryKey(block.text);
  const byType = count > fewestPeers ? weight.type * (share - neutralShare) : 0;
  const isHeading = odds + byType + (key in listed ? weight.listed : 0) > leastOdds;
  const { level, ...rest } = block;
  if (!isHeading) return block.kind === "heading" ? { ...rest, kind: "paragraph", look } : { ...block, look };
  if (key in listed) look.listedAt = listed[key];
  delete listed[key];
  return { ...rest, kind: "heading", look, ...(block.kind === "heading" && { level }) };
}
