import type { Block } from "@/lib/document/model";

export interface Heading {
  title: string;
  page: number;
  parent?: Heading;
}

const number = /^(?:第.{1,4}(?:章|节|部分)|附 ?录 ?\S |§? ?[A-Z]?[\d.]+|(?:chapter|appendix|part) \S+|[A-Z]\.? )/i;
const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const formsOf = ({ title }: Heading) => [title, title.replace(number, "")].map(lettersOf);

/** `number` misses 三、, 附录A and IV., so that an outline which leaves them out matches nothing that its pages print. */
export const withoutOtherNumbers = (headings: Heading[]): Heading[] => {
  const copies = new Map<Heading | undefined, Heading>();
  for (const heading of headings) {
    const title = heading.title.replace(/^(?:\p{sc=Han}{1,3}、|附 ?录 ?[A-Z\d]|[IVX]{2,}\.? )(?=.)/u, "");
    copies.set(heading, { ...heading, title, parent: copies.get(heading.parent) });
  }
  return [...copies.values()];
};

export function headingsIn(blocks: Block[]): Heading[] {
  const open: Heading[] = [];
  return blocks.flatMap(({ kind, text, level = 1, places }) => {
    if (kind !== "heading") return [];
    open.length = level - 1;
    return (open[level - 1] = { title: text.normalize("NFKC"), page: places[0]!.page, parent: open.findLast(Boolean) });
  });
}

/** The entries whose words are in the raw text of their page, each under the nearest such entry above it. */
export function printedAmong(listed: Heading[], textOf: (page: number) => string): Heading[] {
  const pages = new Map<number, string>();
  const nearestPrinted = new Map<Heading | undefined, Heading | undefined>();
  return listed.flatMap((entry) => {
    if (!pages.has(entry.page)) pages.set(entry.page, lettersOf(textOf(entry.page).normalize("NFKC")));
    const isPrinted = formsOf(entry).some((form) => form && pages.get(entry.page)!.includes(form));
    const parent = nearestPrinted.get(entry.parent);
    const printed = isPrinted ? { ...entry, parent } : undefined;
    nearestPrinted.set(entry, printed ?? parent);
    return printed ?? [];
  });
}

/** Outlines often leave out a heading's number, and may point to the page beside its own. */
const isSame = (listed: Heading, read: Heading) =>
  Math.abs(listed.page - read.page) <= 1 && formsOf(listed).some((form) => formsOf(read).includes(form));

/** A heading is placed when its parent is the outline's. For one at the top, the document's title may stand above it. */
export function matchOutline(listed: Heading[], read: Heading[]) {
  const twins = new Map<Heading, Heading>();
  const unlisted = new Set(read);
  for (const entry of listed) {
    const twin = [...unlisted].find((heading) => isSame(entry, heading));
    if (twin && unlisted.delete(twin)) twins.set(entry, twin);
  }
  const isPlaced = ([entry, { parent }]: [Heading, Heading]) =>
    entry.parent ? parent && parent === twins.get(entry.parent) : !parent || (!parent.parent && unlisted.has(parent));
  return { listed, twins, placed: new Set([...twins].filter(isPlaced).map(([entry]) => entry)), unlisted };
}
