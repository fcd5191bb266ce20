import type { Box, DraftBlock, PageReading } from "@/lib/document/model";
import { missingPart, openMainPart, type Part } from "../office/package";
import { checkPageCount, PageCollector } from "../office/pages";
import { plainBlock } from "../office/rich-text";
import type { SourceFile } from "../source";
import {
  attribute,
  child,
  childAt,
  childrenNamed,
  descendants,
  numberAttribute,
  parseFirst,
  type XmlElement,
} from "../xml";
import { authorsOf, commentsOf, notesOf } from "./notes";
import { inReadingOrder } from "./order";
import { frameBlocks, placeholderOf, roleOf, type Slide, textBlocks } from "./shapes";

const isTitle = (shape: XmlElement) => /^(title|ctrTitle)$/.test(roleOf(shape) ?? "");

function boxOf(shape: XmlElement | undefined): Box | undefined {
  const frame = child(child(shape, "spPr") ?? child(shape, "grpSpPr") ?? shape, "xfrm");
  const measure = (name: string, side: string) => numberAttribute(child(frame, name), side) ?? 0;
  const [left, top] = [measure("off", "x"), measure("off", "y")];
  return frame && [left, top, left + measure("ext", "cx"), top + measure("ext", "cy")];
}

/** A shape with no position is read last. */
const nowhere: Box = [0, Infinity, Infinity, Infinity];

/** The layout and master, parsed once for all the slides that share them. */
type Templates = () => (XmlElement | undefined)[];

function treeBlocks(tree: XmlElement | undefined, slide: Slide, templates: Templates): DraftBlock[] {
  const items = (tree?.children ?? []).flatMap((shape) => {
    const role = roleOf(shape);
    const [layout, master] = role && !isTitle(shape) ? templates() : [];
    const index = attribute(placeholderOf(shape), "idx");
    const models = [
      descendants(layout, "sp").find((one) => attribute(placeholderOf(one), "idx") === index),
      descendants(master, "sp").find((one) => roleOf(one) === role),
    ];
    const lists = models.map((model) => childAt(model, "txBody", "lstStyle"));
    if (role === "body") lists.push(childAt(master, "txStyles", "bodyStyle"));
    let blocks =
      shape.name === "grpSp"
        ? treeBlocks(shape, slide, templates)
        : shape.name === "sp"
          ? textBlocks(child(shape, "txBody"), slide, lists)
          : frameBlocks(shape, slide);
    if (blocks.length === 0) return [];
    const line = () => blocks.map(({ text }) => text.replaceAll("\n", " ")).join(" ");
    if (isTitle(shape)) blocks = [{ ...plainBlock("heading", line(), slide.page), level: 1, look: { declared: true } }];
    else if (/^(ftr|hdr|dt|sldNum)$/.test(role ?? "")) blocks = [plainBlock("furniture", line(), slide.page)];
    return { blocks, first: isTitle(shape), box: [shape, ...models].map(boxOf).find(Boolean) ?? nowhere };
  });
  const body = inReadingOrder(items.filter(({ first }) => !first));
  return [...items.filter(({ first }) => first), ...body].flatMap(({ blocks }) => blocks);
}

/** A page for each slide: its title, its shapes in reading order, then the speaker's notes and comments. */
export function readSlides(bytes: Uint8Array, { limits }: SourceFile): PageReading[] {
  const main = openMainPart(bytes, limits, "ppt/presentation.xml");
  const references = childrenNamed(parseFirst(main.text(), "sldIdLst", limits), "sldId");
  checkPageCount(references.length, limits);
  const collector = new PageCollector();
  const layouts = new Map<string | undefined, ReturnType<Templates>>();
  const masters = new Map<string, XmlElement>();
  const masterOf = (part?: Part) =>
    part && (masters.get(part.name) ?? masters.set(part.name, part.xml()).get(part.name));
  let authors: ReturnType<typeof authorsOf> | undefined;
  const blocks = references.flatMap((reference, index) => {
    const part = main.byId(attribute(reference, "r:id"));
    if (!part) throw missingPart("PPTX", `slide ${index + 1}`);
    const slide = { part, collector, page: index + 1 };
    const templates = () => {
      const layout = part.byType("slideLayout");
      if (layout && !layouts.has(layout.name))
        layouts.set(layout.name, [layout.xml(), masterOf(layout.byType("slideMaster"))]);
      return layouts.get(layout?.name) ?? [];
    };
    return treeBlocks(childAt(part.xml(), "cSld", "spTree"), slide, templates).concat(
      notesOf(slide),
      commentsOf(slide, () => (authors ??= authorsOf(main))),
    );
  });
  return collector.pages(blocks, limits, references.length);
}
