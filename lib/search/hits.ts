import { placesOf, type Span } from "@/lib/document/model";
import type { Found } from "./corpus";
import { highlightsOf, type Term, termsIn, weightOf } from "./query";
import type { RankOptions } from "./rank";
import { tokensOf } from "./tokens";

const longestText = 2_000;

/** A very long row is shown from just before its first match. */
function shorten(text: string, terms: Term[]): { text: string; highlights: Span[] } {
  const highlights = highlightsOf(terms, text);
  if (text.length <= longestText) return { text, highlights };
  const start = Math.max(0, (highlights[0]?.start ?? 0) - 100);
  const part = `${start > 0 ? "…" : ""}${text.slice(start, start + longestText)}…`.replace(/\p{Surrogate}/gu, "");
  return { text: part, highlights: highlightsOf(terms, part) };
}

/** Shows a match as its fact when that holds all that the passage does, since a fact says it in fewer words. */
export function toHit(found: Found, terms: Term[], kind: RankOptions["kind"]) {
  const { documentId, block, place, title, score } = found;
  const weightIn = (text: string) => weightOf(termsIn(terms, tokensOf(text)));
  const own = weightIn(found.text);
  const isFact = kind === "facts" || (kind === "all" && found.fact && weightIn(found.fact.text) >= own);
  const fact = isFact ? found.fact : undefined;
  const { blockId, start, end } = fact?.source ?? place;
  return {
    kind: fact ? ("fact" as const) : ("section" as const),
    documentId,
    sectionId: block.sectionId,
    title,
    titleHighlights: highlightsOf(terms, title),
    page: fact?.source.page ?? placesOf(block, place)[0]?.page ?? 1,
    ...shorten(fact?.text ?? (own > 0 ? found.text : `${title}\n${found.text}`.trim()), terms),
    factId: fact?.id ?? null,
    supported: fact?.supported ?? true,
    source: { blockId, start, end },
    score: Math.round(score * 1e4) / 1e4,
  };
}
