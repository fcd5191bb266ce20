import type { DraftBlock } from "@/lib/document/model";
import { graphicBlocks } from "../office/graphics";
import { toTex } from "../office/math";
import { formatNumber } from "../office/number-formats";
import type { Part } from "../office/package";
import { type PageCollector, unreadObject } from "../office/pages";
import { formOf, RichText, shiftDigits } from "../office/rich-text";
import { clampSpan, tableBlocks } from "../office/table";
import {
  attribute,
  child,
  childAt,
  childrenNamed,
  descendants,
  isTrue,
  numberAttribute,
  type XmlElement,
} from "../xml";

export interface Slide {
  part: Part;
  collector: PageCollector;
  page: number;
}

export const placeholderOf = (shape: XmlElement) => childAt(shape.children[0], "nvPr", "ph");
export const roleOf = (shape: XmlElement) =>
  placeholderOf(shape) && (attribute(placeholderOf(shape), "type") ?? "body");

const schemes = Object.entries({
  alphaLc: "lowerLetter",
  alphaUc: "upperLetter",
  romanLc: "lowerRoman",
  romanUc: "upperRoman",
  circleNum: "decimalEnclosedCircle",
  ea1: "chineseCountingThousand",
});

function labelOf(scheme: string, count: number): string {
  const number = formatNumber(count, schemes.find(([start]) => scheme.startsWith(start))?.[1] ?? "decimal");
  if (scheme.endsWith("ParenBoth")) return `(${number}) `;
  return `${number}${scheme.endsWith("ParenR") ? ")" : scheme.endsWith("Period") ? "." : ""} `;
}

function textOf(paragraph: XmlElement, { part, page }: Slide): RichText {
  const text = new RichText();
  for (const run of paragraph.children) {
    const properties = child(run, "rPr");
    const [words, baseline] = [child(run, "t")?.text ?? "", numberAttribute(properties, "baseline")];
    const style = { bold: isTrue(attribute(properties, "b")), italic: isTrue(attribute(properties, "i")) };
    const form = formOf(style, part.address(attribute(child(properties, "hlinkClick"), "r:id")));
    if (run.name === "m") text.add(toTex(run).trim(), page, { type: "math" });
    else if (run.name === "br") text.add("\n", page);
    else text.add(baseline ? shiftDigits(words, baseline > 0 ? "above" : "below") : words, page, form);
  }
  return text;
}

/** `inherited` holds the list styles of the shape's layout and master, nearest first. */
export function textBlocks(
  body: XmlElement | undefined,
  slide: Slide,
  inherited: (XmlElement | undefined)[] = [],
): DraftBlock[] {
  const counts: number[] = [];
  return childrenNamed(body, "p").flatMap((paragraph): DraftBlock | [] => {
    const text = textOf(paragraph, slide);
    if (!text.text.trim()) return [];
    const properties = child(paragraph, "pPr");
    const level = clampSpan(numberAttribute(properties, "lvl"), 0) + 1;
    const marker = [properties, ...[child(body, "lstStyle"), ...inherited].map((list) => child(list, `lvl${level}pPr`))]
      .flatMap((one) => one?.children ?? [])
      .find(({ name }) => /^bu(None|Char|AutoNum|Blip)$/.test(name));
    const count = marker?.name === "buAutoNum" ? (counts[level] ?? 0) + 1 : 0;
    counts.length = level;
    counts[level] = count;
    if (!marker || marker.name === "buNone") return text.toBlock("paragraph")!;
    if (!count) return { ...text.toBlock("list")!, level, bullet: true };
    const label = labelOf(attribute(marker, "type") ?? "", count + (numberAttribute(marker, "startAt") ?? 1) - 1);
    return { ...text.toBlock("list", label)!, level };
  });
}

function readTable(table: XmlElement, slide: Slide): DraftBlock[] {
  const rows = childrenNamed(table, "tr").map((row) => ({
    page: slide.page,
    cells: childrenNamed(row, "tc").flatMap((cell, column) => {
      if (isTrue(attribute(cell, "hMerge")) || isTrue(attribute(cell, "vMerge"))) return [];
      const [columns, rows] = [
        clampSpan(numberAttribute(cell, "gridSpan")),
        clampSpan(numberAttribute(cell, "rowSpan")),
      ];
      return { column, columns, rows, blocks: textBlocks(child(cell, "txBody"), slide) };
    }),
  }));
  return tableBlocks(rows);
}

/** A picture, table, chart or SmartArt. */
export function frameBlocks(frame: XmlElement, slide: Slide): DraftBlock[] {
  const description = attribute(descendants(frame, "cNvPr")[0], "descr") ?? "";
  const content = childAt(frame, "graphic", "graphicData") ?? child(frame, "blipFill");
  return (content?.children ?? []).flatMap((element) => {
    if (element.name === "oleObj") slide.collector.warn(slide.page, unreadObject());
    return element.name === "tbl" ? readTable(element, slide) : (graphicBlocks(element, slide, description) ?? []);
  });
}
