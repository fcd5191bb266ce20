import type { Language } from "@/lib/errors";
import { type ExportedFact, factJson, jsonArray } from "./document";
import { pageLabel } from "./pages";
import { notCheckedLabel, remarksOnWork, type WorkStatus } from "./remarks";

export interface Citation {
  page: number;
  sheet?: string;
  row?: number;
  /** The title of its section. */
  section: string;
  quote: string;
}

/** A fact as it is handed on without its document. */
export type CitedFact = Omit<ExportedFact, "sources"> & { sources: Citation[] };

export interface FactListing extends WorkStatus {
  name: string;
  /** The file has no page breaks of its own. */
  estimatedPages: boolean;
  facts: AsyncIterable<CitedFact[]>;
}

const labels = {
  en: { row: (row: number) => `row ${row}`, doubt: "To review: " },
  zh: { row: (row: number) => `第 ${row} 行`, doubt: "待复核：" },
};

/** A document's own text must not start a line or steer a terminal. */
const oneLine = (text: string) => text.replace(/\p{Cc}+/gu, " ");

/** An entry of a numbered list for people, above the notes that say where it is from. */
export const listEntry = (number: number, text: string, notes: (string | false | undefined)[]): string =>
  `\n${number}. ${oneLine(text)}\n   ${oneLine(notes.filter(Boolean).join(" · "))}\n`;

export async function* factsText({ name, estimatedPages, facts, ...work }: FactListing, language: Language) {
  const label = labels[language];
  let number = 0;
  function entryOf({ text, supported, checked, doubt, sources }: CitedFact) {
    const { page, sheet, row, section } = sources[0]!;
    const place = row === undefined ? [pageLabel(page, estimatedPages, language), section] : [sheet, label.row(row)];
    return listEntry(++number, text, [
      ...place,
      !supported && doubt && label.doubt + doubt[language],
      !checked && notCheckedLabel[language],
    ]);
  }
  for (const line of [name, ...remarksOnWork(work, language)]) yield `${oneLine(line)}\n`;
  for await (const batch of facts) yield batch.map(entryOf).join("");
}

export async function* factsJson({ name, status, error, estimatedPages, facts }: FactListing, language: Language) {
  const head = { version: 1, name, status, error: error?.[language] ?? null, estimatedPages };
  yield `${JSON.stringify(head).slice(0, -1)},"facts":`;
  yield* jsonArray(facts, (fact) => factJson(fact, fact.sources, language));
  yield "}\n";
}
