import type { Look } from "@/lib/document/model";
import { hanOneToTen, pattern } from "@/lib/text/lexicon";
import type { DeclaredHeading, PositionedPage } from "./positioned";
import type { DocumentStyle } from "./style";

/** With its title's letters and digits. */
export type KeyedHeading = DeclaredHeading & { key: string };

/** In characters. */
const longestStopped = 70;

const bare = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");

/** Word tags as a heading each numbered paragraph whose style is built on one. A heading gives no facts. */
const isSentence = (title: string) => title.length > longestStopped && /[.;]\s*$/.test(title);

/** The headings that the file's outline gives a page, then those that its tags do. */
export const declaredOn = (page: PositionedPage, { outline = [] }: DocumentStyle): KeyedHeading[] =>
  [
    ...outline.filter((entry) => entry.page === page.number),
    ...(page.taggedHeadings ?? []).filter(({ title }) => !isSentence(title)),
  ].map((entry) => ({
    ...entry,
    key: bare(entry.title),
  }));

/** In lines and characters. Authors give whole paragraphs a heading's style, and those are seldom bold. */
const longest = { plain: { lines: 3, characters: 200 }, bold: { lines: 6, characters: 300 } };
const printedNumber = pattern(
  "u",
)`^(?:[\dA-Z][\d. IVX]*(?:\s|(?=\p{sc=Han}))|[${hanOneToTen}]{1,3}、|第.{1,4}[章节]|附 ?录 ?[A-Z\d]|(?:Appendix|Chapter|Note) \w+)`;

/** An outline often leaves out the number that the page prints. */
export function declaredLevel(
  text: string,
  lines: number,
  declared: KeyedHeading[],
  { bold }: Look,
): number | undefined {
  const most = longest[bold ? "bold" : "plain"];
  if (declared.length === 0 || lines > most.lines || text.length > most.characters) return undefined;
  const [whole, number] = [bare(text), printedNumber.exec(text)?.[0]];
  const words = number && whole.slice(bare(number).length);
  const leadsIn = (title: string) => !bold && text.endsWith(":") && !title.trimEnd().endsWith(":");
  return declared.find(({ title, key }) => key && (key === whole || key === words) && !leadsIn(title))?.level;
}
