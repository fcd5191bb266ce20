import { type Block, firstPageOf } from "@/lib/document/model";
import { findDates } from "@/lib/text/dates";

// A running head is no part of the text, but it may be the only place that gives the document's number or date.

const documentNumber = new RegExp(
  [
    // PO-4410 or INV/2031/004, but not the name of an event with its year
    String.raw`\b[A-Z]{2,}(?:[-/][A-Z]+)*(?!(?:19|20)\d\d\b(?![-/]))[-/]?(?:\d{1,2}[-/])*\d{3,}(?:[-/][A-Z\d]+)*\b`,
    // The 33560—2017 of a standard
    String.raw`(?<=\b[A-Z]{2,}(?:/[A-Z])? ?)\d{3,}(?:\.\d+)? ?[—–:-] ?(?:19|20)\d\d\b`,
    String.raw`[〔\[（(]\d{4}[〕\]）)] ?第?\d+ ?号`,
    String.raw`(?<=(?:\b(?:N[Oo]|[Nn]umber|Ref|Reference|Invoice|INVOICE|Order|Contract)\b\.?|[#№]|[编单文案]号|号码) ?[:：]? ?)[A-Z\d/.-]*\d{3}[A-Z\d/-]*`,
  ].join("|"),
  "g",
);
/** The numbers and dates of a journal, a website or a printout are not the document's own. */
const imprint =
  /©|https?:|www\.|\b(?:doi|issn|isbn|arxiv|vol(?:ume)?|(?:down|up)load(?:ed| date)|published by|printed|copyright|tel|fax|phone)\b|第 ?\d+ ?[卷期]|电话|传真|\b\d\d?:\d\d?\b/i;
const longestHead = 160;
const mostRemembered = 60;
/** Heads start on the page after a cover. Further in, a date would only interrupt the text, unless it is a new one. */
const lastOpeningPage = 2;
const day = /^\d+-\d+-\d+$/;
/** Stands among the identifiers once a head has given a date. */
const datedHead = "dated head";

function identifiersIn(text: string): string[] {
  const numbers = (text.normalize("NFKC").match(documentNumber) ?? []).map((number) => number.replace(/[^A-Z\d]/g, ""));
  const days = findDates(text).flatMap(({ year, month, day }) => (year && day ? `${year}-${month}-${day}` : []));
  return [...numbers, ...days];
}

function remember(stated: string[], identifiers: string[]): void {
  stated.push(...new Set(identifiers.filter((identifier) => !stated.includes(identifier))));
  stated.splice(0, stated.length - mostRemembered);
}

const identifiersOfText = (blocks: Block[]) =>
  blocks.flatMap(({ kind, text }) => (kind === "furniture" ? [] : identifiersIn(text.slice(0, 3 * longestHead))));

/** Notes what a cover says, which the heads of later pages repeat. */
export const noteIdentifiers = (stated: string[], cover: Block[]): void =>
  remember(stated, identifiersOfText(cover.slice(0, mostRemembered)).slice(0, mostRemembered));

/** Whether a running head gives a number or a date that neither `stated` nor the text around it has. It is then noted. */
export function addsIdentifier(stated: string[], head: Block, around: () => Block[]): boolean {
  const { text } = head;
  if (text.length > longestHead || text.includes("\n") || !/\d{3}/.test(text) || imprint.test(text)) return false;
  const fresh = identifiersIn(text).filter((identifier) => !stated.includes(identifier));
  if (fresh.length === 0) return false;
  const takesDates = firstPageOf(head) <= lastOpeningPage || stated.includes(datedHead);
  remember(stated, fresh.some((identifier) => day.test(identifier)) ? [...fresh, datedHead] : fresh);
  const inText = identifiersOfText(around());
  return fresh.some((identifier) => !inText.includes(identifier) && (takesDates || !day.test(identifier)));
}
