import { storable } from "@/lib/db/batches";
import { type Json, toJson } from "@/lib/db/schema";
import { digest } from "@/lib/ids";
import type { DraftFact, KeyElement, Triple } from "./fact";

/** A fact with its columns as they are stored. A worker thread can make it, and it is cheap to copy from there. */
export interface EncodedFact extends Omit<DraftFact, "elements" | "triples"> {
  id: string;
  elements: Json<KeyElement[]>;
  triples: Json<Triple[]> | null;
}

export const encodeFact = ({ text, engine, sources, doubt, unchecked, elements, triples }: DraftFact): EncodedFact => ({
  id: digest(text),
  text: storable(text),
  engine,
  sources,
  doubt,
  unchecked,
  elements: toJson(elements),
  triples: triples ? toJson(triples) : null,
});
