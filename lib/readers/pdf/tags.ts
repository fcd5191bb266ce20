import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import type { DeclaredHeading } from "@/lib/readers/layout/positioned";

/** A piece of a line in a tagged PDF, and the element of the file's structure that holds it. */
export interface Tag {
  box: Box;
  text: string;
  /** The same for all pieces of one paragraph, heading, item or cell on a page. */
  element: number;
  /** The standard names of the elements around it, such as `Document/Table/TR/TD/P`. Empty for an artifact. */
  path: string;
}

interface Node {
  type: string;
  std?: string;
  contents?: Node[];
  lines?: { text: string; bbox: { x: number; y: number; w: number; h: number } }[];
}

/** These start no new paragraph. */
const inline = /^(?:Span|Link|Reference|Quote|Code|Em|Strong|Lbl|LBody|NonStruct|Annot|Ruby|R[BTP])$/;

export function readTags(page: mupdf.Page): Tag[] {
  const text = page.toStructuredText("structured");
  const { blocks } = JSON.parse(text.asJSON()) as { blocks: Node[] };
  text.destroy();
  let elements = 0;
  const tagsOf = ({ type, std = "", contents = [], lines = [] }: Node, element: number, path: string[]): Tag[] => {
    if (type !== "structure")
      return lines
        .filter((line) => line.text.trim())
        .map(({ text, bbox: { x, y, w, h } }) => ({ box: [x, y, x + w, y + h], text, element, path: path.join("/") }));
    const inner = inline.test(std) ? element : ++elements;
    return contents.flatMap((node) => tagsOf(node, inner, [...path, std]));
  };
  const tags = blocks.flatMap((node) => tagsOf(node, 0, []));
  return elements > 0 ? tags : [];
}

/** A heading in a table's cell, a figure or the contents opens no section. */
function headingsAmong(tags: Tag[]): DeclaredHeading[] {
  const levelOf = ({ path }: Tag) => Number(/(?<!(?:Table|Figure|TOC)\/.*)\bH([1-6])\b/.exec(path)?.[1]);
  return [...groupBy(tags.filter(levelOf), ({ element }) => element).values()].map((pieces) => ({
    title: pieces.map(({ text }) => text).join(""),
    level: levelOf(pieces[0]!),
  }));
}

/** These bound the search of a damaged or circular structure. */
const most = { depth: 12, elements: 2000 };

/** The value under a key of a number tree, whose keys are in order. */
function lookUp(node: mupdf.PDFObject, key: number, depth = 0): mupdf.PDFObject | undefined {
  const [pairs, kids] = [node.get("Nums"), node.get("Kids")];
  const isLeaf = pairs.isArray();
  let [low, high] = [0, isLeaf ? pairs.length >> 1 : kids.length];
  if (high === 0 || depth > most.depth) return undefined;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    const first = isLeaf ? pairs.get(2 * middle) : kids.get(middle, "Limits", 0);
    [low, high] = first.asNumber() <= key ? [middle, high] : [low, middle];
  }
  return isLeaf ? pairs.get(2 * low + 1) : lookUp(kids.get(low), key, depth + 1);
}

/** Reading the tags runs the page again, so its elements are first searched for a heading. */
function hasTaggedHeading(page: mupdf.PDFPage): boolean {
  const key = page.getObject().get("StructParents");
  if (!key.isNumber()) return false;
  const catalog = page._doc.getTrailer().get("Root");
  // An outline is made from the same headings, and costs nothing more.
  if (catalog.get("Outlines", "First").isDictionary()) return false;
  const root = catalog.get("StructTreeRoot");
  if (!root.isDictionary() || !root.get("ParentTree").isDictionary()) return false;
  const [elements, roles] = [lookUp(root.get("ParentTree"), key.asNumber()), root.get("RoleMap")];
  const isHeading = (element: mupdf.PDFObject, depth = 0): boolean => {
    if (!element.isDictionary() || depth > 2) return false;
    const given = element.get("S").asName();
    const name = (roles.isDictionary() && roles.get(given).asName()) || given;
    return /^H[1-6]$/.test(name) || (inline.test(name) && isHeading(element.get("P"), depth + 1));
  };
  const count = elements?.isArray() ? Math.min(elements.length, most.elements) : 0;
  for (let at = 0; at < count; at++) if (isHeading(elements!.get(at))) return true;
  return false;
}

/** What a page's tags call headings. Word writes these by default, and an outline only when asked. */
export function readTaggedHeadings(page: mupdf.Page): DeclaredHeading[] | undefined {
  try {
    return page instanceof mupdf.PDFPage && hasTaggedHeading(page) ? headingsAmong(readTags(page)) : undefined;
  } catch {
    // Broken tags cost no text, and type and numbering still find the headings.
    return undefined;
  }
}
