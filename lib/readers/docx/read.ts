import { type DraftBlock, lastPageOf, type PageReading } from "@/lib/document/model";
import { openMainPart, type Part } from "../office/package";
import { markEstimated, PageCollector } from "../office/pages";
import { lengthOf, type Steps, storedPageCount } from "../office/paginate";
import { plainBlock } from "../office/rich-text";
import { Ruler } from "../office/ruler";
import type { SourceFile } from "../source";
import { attribute, child, childrenNamed, isOn, parseXml, valueOf, type XmlElement } from "../xml";
import { flush, readBlock, readBlocks } from "./blocks";
import { startNotes } from "./notes";
import { startNumbering } from "./numbering";
import { paperOfSection, sectionsIn, statisticsOf } from "./setup";
import { PageCounter, type Story } from "./story";
import { isSavedText, readStyles } from "./styles";

function readAside(container: XmlElement, from: Story, part = from.part): DraftBlock[] {
  const counter = new PageCounter(from.counter.page, true);
  return readBlocks(container, {
    ...from,
    part,
    counter,
    fields: [],
    ruler: undefined,
    unfinished: undefined,
    endSection: undefined,
  });
}

/** The text of a section's headers or footers, leaving out what an earlier section gave. */
function furnitureOf(section: XmlElement | undefined, kind: string, story: Story, seen: Set<string>): DraftBlock[] {
  const aside = { ...story, collector: new PageCollector(), labelOf: () => undefined };
  return childrenNamed(section, `${kind}Reference`)
    .filter((reference) => attribute(reference, "type") !== "first" || isOn(child(section, "titlePg")))
    .flatMap((reference) => story.part.byId(attribute(reference, "r:id")) ?? [])
    .filter((part) => !seen.has(part.name) && seen.add(part.name))
    .flatMap((part) => readAside(part.xml(), aside, part))
    .filter(({ kind, text }) => kind !== "figure" && !seen.has(text) && seen.add(text))
    .map(({ text }) => plainBlock("furniture", text.replaceAll("\t", " ").trim(), story.counter.page));
}

/** With `steps` to fill, the text is measured, and the page breaks that Word rendered are passed over. */
function readBody(main: Part, xml: string, steps?: Steps) {
  const { limits } = main;
  const sections = sectionsIn(xml, main).values();
  const styles = readStyles(main.byType("styles")?.text() ?? "", limits, isSavedText(xml));
  const blocks: DraftBlock[] = [];
  const footers: DraftBlock[] = [];
  const seen = new Set<string>();
  let section: XmlElement | undefined;

  function startSection() {
    section = sections.next().value;
    if (story.ruler) story.ruler.paper = paperOfSection(section);
    if (section && !/^(continuous|nextColumn)$/.test(valueOf(section, "type") ?? "")) story.counter.startPage();
    for (const block of furnitureOf(section, "header", story, seen)) blocks.push(block);
    for (const block of furnitureOf(section, "footer", story, seen)) footers.push(block);
  }

  const notes = startNotes(main, () => section);
  const story: Story = {
    part: main,
    styles,
    collector: new PageCollector(),
    counter: new PageCounter(),
    fields: [],
    labelOf: startNumbering(
      () => main.byType("numbering")?.text() ?? "",
      (style) => styles.own(style).listId,
      limits,
    ),
    readAside,
    citeNote: notes.cite,
    endSection: startSection,
  };
  if (steps) story.ruler = new Ruler(paperOfSection(undefined), (step) => (steps[story.counter.page++] = step));
  startSection();
  parseXml(xml, limits, (element, parent) => {
    if (parent.name === "body") readBlock(element, story, blocks);
    return parent.name === "body";
  });
  flush(story, blocks);
  const lastPage = blocks.reduce((last, block) => Math.max(last, lastPageOf(block)), 1);
  const endings = footers.filter((footer) => lastPageOf(footer) <= lastPage);
  return { blocks: blocks.concat(notes.readEndnotes(story, lastPage), endings), collector: story.collector };
}

/** No page holds this many characters, so another program has added text since Word saved the file. */
const overfullPage = 15_000;

/** The pages as Word last rendered them, unless they are far from the count that it stored. */
function renderedPages(main: Part, xml: string): PageReading[] | undefined {
  const { blocks, collector } = readBody(main, xml);
  const pages = collector.pages(blocks, main.limits);
  const stored = storedPageCount(statisticsOf(main), blocks) ?? pages.length;
  // An empty last page leaves no trace in the text.
  const difference = stored === pages.length + 1 ? 0 : Math.abs(stored - pages.length);
  if (difference > stored / 4 || lengthOf(blocks) > pages.length * overfullPage) return undefined;
  return difference > 0 ? markEstimated(pages) : pages;
}

export function readDocx(bytes: Uint8Array, { limits }: SourceFile): PageReading[] {
  const main = openMainPart(bytes, limits, "word/document.xml");
  const xml = main.text();
  const rendered = xml.includes("lastRenderedPageBreak") && renderedPages(main, xml);
  if (rendered) return rendered;
  const steps: Steps = [];
  const { blocks, collector } = readBody(main, xml, steps);
  return collector.estimatePages(blocks, steps, statisticsOf(main), limits);
}
