import { buildSegment } from "./build";
import { definitionsIn } from "./definitions";
import type { GraphFact } from "./links";

type StoredRow = Omit<GraphFact, "elements" | "triples"> & { elements: string; triples: string | null };

/** One at a time, so that each fact's parsed elements are garbage before the collector has to move them. */
function* parsed(rows: StoredRow[]): Generator<GraphFact> {
  for (const { id, page, text, engine, headings, underTitleOnly, elements: named, triples: related } of rows) {
    const [elements, triples] = [JSON.parse(named), JSON.parse(related ?? "[]")];
    yield { id, page, text, engine, headings, underTitleOnly, elements, triples };
  }
}

/** Elements and triples arrive as they are stored, so that the web thread does not parse them. */
export const buildFromRows = (rows: StoredRow[]) => buildSegment(parsed(rows));

export const findDefinitions = (texts: string[]) => texts.flatMap(definitionsIn);
