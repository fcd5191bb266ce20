import type { KeyElement, Triple } from "@/lib/facts/fact";
import { joinRest, type Link } from "./triples";

/** A longer cell is prose, whose own key elements are the nodes. */
const longestName = 60;

/** A row's exact triples. Its table's title and its dates say what its values are of. */
export function tableLinks(text: string, elements: KeyElement[], triples: Triple[]): Link[] {
  const known = new Map<string, KeyElement>();
  for (const element of elements) known.set(element.text, element);
  const elementOf = (cell: string): KeyElement => known.get(cell.replace(/[:：]$/, "")) ?? { text: cell, type: "term" };
  const title = /^.{0,200}?(?=：| — )/.exec(text)?.[0] ?? "";
  const dates = triples.filter(({ object }) => known.get(object)?.type === "date");
  const links = triples
    .filter(({ object }) => object.length <= longestName && /[\p{L}\p{N}]/u.test(object))
    .map(({ subject, relation, object }): Link => {
      let frame = `${title} ${relation}`;
      for (const date of dates) if (date.relation !== relation) frame += ` ${date.object}`;
      return { subject: elementOf(subject), relation, object: elementOf(object), frame };
    });
  const headers = new Set(triples.map(({ relation }) => relation));
  return joinRest(
    links,
    elements.filter((element) => !headers.has(element.text)),
  );
}
