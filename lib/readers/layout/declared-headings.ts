import type { Look } from "@/lib/document/model";
import type { DeclaredHeading, PositionedPage } from "./positioned";
import type { DocumentStyle } from "./style";

/** With its title's letters and digits. */
export type KeyedHeading = DeclaredHeading & { key: string };

const bare = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** The headings that the file's outline gives a page, then those that its tags do. */
export const declaredOn = (page: PositionedPage, { outline = [] }: DocumentStyle): KeyedHeading[] =>
  [...outline.filter((entry) => entry.page === page.number), ...(page.taggedHeadings ?? [])].map((entry) => ({
    ...entry,
    key: bare(entry.title),
  }));

/** An outline often leaves out the number that the page prints. */
export function declaredLevel(text: string, { bold }: Look, declared: KeyedHeading[]): number | undefined {
  if (declared.length === 0) return undefined;
  const [whole, number] = [bare(text), /^[\dA-Z][\d.IVX]*\s/.exec(text)?.[0]];
  const words = number && whole.slice(bare(number).length);
  const leadsIn = (title: string) => !bold && text.endsWith(":") && !title.endsWith(":");
  return declared.find(({ title, key }) => whole && (key === whole || key === words) && !leadsIn(title))?.level;
}
