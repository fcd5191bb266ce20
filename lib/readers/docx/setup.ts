import type { Part } from "../office/package";
import type { Statistics } from "../office/paginate";
import { type Paper, paperOf } from "../office/ruler";
import { attribute, child, findTags, numberAttribute, parseXml, type XmlElement } from "../xml";

/** A section's settings come at its end but govern its start, so they are read ahead of the text. */
export function sectionsIn(xml: string, { limits }: Part): XmlElement[] {
  const starts = findTags(xml, "sectPr");
  const sections = starts.map((start) => parseXml(xml.slice(start), limits));
  return sections.filter((_, index) => !child(child(sections[index - 1], "sectPrChange"), "sectPr"));
}

export function paperOfSection(section: XmlElement | undefined): Paper {
  const [size, margins, grid] = ["pgSz", "pgMar", "docGrid"].map((name) => child(section, name));
  const [left, right, top, bottom] = ["left", "right", "top", "bottom"].map((side) => numberAttribute(margins, side));
  return paperOf({
    ...{ left, right, top, bottom },
    width: numberAttribute(size, "w"),
    height: numberAttribute(size, "h"),
    columns: numberAttribute(child(section, "cols"), "num"),
    charSpace: /Chars/.test(attribute(grid, "type") ?? "") ? numberAttribute(grid, "charSpace") : undefined,
    pitch: /lines|snap/.test(attribute(grid, "type") ?? "") ? numberAttribute(grid, "linePitch") : undefined,
  });
}

export function statisticsOf(main: Part): Statistics {
  const properties = main.at("docProps/app.xml")?.text() ?? "";
  const count = (pattern: RegExp) => Number(pattern.exec(properties)?.[1]) || undefined;
  return { pages: count(/\bPages>(\d+)/), characters: count(/\bCharacters>(\d+)/) };
}
