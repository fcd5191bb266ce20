import type { Block } from "@/lib/document/model";
import type { Contents } from "./contents";
import type { Cover } from "./cover";
import type { Peers } from "./heading-peers";
import type { Family } from "./numbering";
import { headsReferences } from "./references";
import { boldStartOf } from "./titles";

/** What the text so far says about the headings to come. */
export interface HeadingEvidence {
  /** The last number of each form that was a heading's, and that was a list item's. */
  headings: Partial<Record<Family, number[]>>;
  items: Partial<Record<Family, number[]>>;
  /** The font size of most of the recent text, by a running majority vote. */
  body: { size: number; votes: number };
  /** How many headings the file has marked itself. */
  declared: number;
  /** The end of the block before. Absent at the start of the document. */
  before?: { kind: Block["kind"]; ending: string; length: number; page?: number };
  /** The look of the first heading, until running text comes. */
  title?: { size: number; bold?: boolean };
  /** What the heading of the chapter under way is known by. */
  chapter?: string;
  inArticle: boolean;
  /** The last heading with a plain number ended in a stop, as the title of a clause does. */
  inClauses?: boolean;
  /** Articles with a title after their number, less those with their text there. */
  articleTitles: number;
  /** Inside the new wording that an amendment gives. */
  quoting: boolean;
  /** The last heading was that of a list of references. */
  inReferences?: boolean;
  contents?: Contents;
  cover?: Cover;
  peers?: Peers;
}

export const noEvidence = (): HeadingEvidence => ({
  headings: {},
  items: {},
  body: { size: 0, votes: 0 },
  declared: 0,
  articleTitles: 0,
  inArticle: false,
  quoting: false,
});

export const amends = /(?:修改为|修正为|增加[^。：]{0,40}|作为第[^。：]{1,30}|as follows)[:：]\s*(?:$|[“"])/;

/** Takes note of a block that has been decided. */
export function observe(evidence: HeadingEvidence, { kind, text, look, places }: Block): void {
  if (kind === "heading" && evidence.body.votes < 100)
    evidence.title ??= { size: look?.fontSize ?? 0, bold: look?.bold };
  else if (text.length > 200) delete evidence.title;
  evidence.before = { kind, ending: text.slice(-2), length: text.length, page: places.at(-1)?.page };
  if (kind === "heading") {
    evidence.items = {};
    evidence.quoting = false;
    evidence.inReferences = headsReferences(text);
    if (look?.declared) evidence.declared++;
  }
  if (/[”"][。.]?$/.test(evidence.before.ending)) evidence.quoting = false;
  else if (amends.test(text)) evidence.quoting = true;
  const { body } = evidence;
  if (kind !== "paragraph" || !look?.fontSize) return;
  body.votes += Math.abs(body.size - look.fontSize) < 0.3 ? text.length : -text.length;
  if (body.votes < 0) evidence.body = { size: look.fontSize, votes: -body.votes };
  else body.votes = Math.min(body.votes, 20_000);
}

export const isBold = (block: Block): boolean => !!block.look?.bold || (boldStartOf(block) ?? 0) >= block.text.length;

export const isLarge = ({ body }: HeadingEvidence, { look }: Block): boolean =>
  body.votes > 100 && (look?.fontSize ?? 0) > body.size * 1.12;

/** Whether a block is set apart from the text around it. */
export const standsOut = (evidence: HeadingEvidence, block: Block): boolean =>
  block.kind === "heading" || isBold(block) || isLarge(evidence, block);
