import { formOf, InlineText, scriptOf, type Form } from "./inline";
import { startList } from "./lists";
import { attribute, blockTags, isElement, isUnseen, texOf, textOf, type Element, type Node } from "./tree";

/** A cell's content on one line. */
export function readCell(cell: Element): InlineText {
  const inline = new InlineText();
  const visit = (node: Node, form?: Form, labelOf?: ReturnType<typeof startList>): void => {
    if (!isElement(node)) return inline.add(textOf(node), form);
    if (isUnseen(node)) return;
    const [math, script] = [texOf(node), scriptOf(node)];
    if (math || script) return inline.add(math?.tex ?? script ?? "", math ? { type: "math" } : form);
    const { tagName } = node;
    const apart = blockTags.has(tagName) || tagName === "br";
    if (apart) inline.add(" ");
    if (tagName === "li") inline.add(labelOf?.(node) ?? "");
    if (tagName === "img") inline.add(` ${attribute(node, "alt") ?? ""} `);
    const list = tagName === "ol" ? startList(node) : undefined;
    for (const child of node.childNodes) visit(child, formOf(node, form), list);
    if (apart) inline.add(" ");
  };
  visit(cell);
  return inline;
}
