import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes as Tree } from "parse5";
import type { Limits } from "@/lib/limits";
import { overLimit } from "@/lib/readers/errors";

export type Element = Tree.Element;
export type Node = Tree.ChildNode;

export const tagSet = (names: string): Set<string> => new Set(names.split(" "));

export const blockTags = tagSet(
  "address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer " +
    "form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol p pre section summary table td th tr ul",
);

export const isElement = (node: Node): node is Element => "tagName" in node;

export const attribute = (element: Element, name: string): string | undefined =>
  element.attrs.find((attr) => attr.name === name)?.value;

/** Parses as a browser does, so unclosed and misnested tags end where their author saw them end. */
export function parseHtml(html: string, limits: Limits): Element {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > limits.nesting)
        throw overLimit(
          { en: "The HTML is nested too deeply", zh: "HTML 的嵌套层数过多" },
          limits.nesting,
          "FACTLOOM_MAX_NESTING",
        );
    },
    onItemPop: () => void depth--,
  };
  return parse(html, { treeAdapter, scriptingEnabled: false }).childNodes.find(isElement)!;
}

export function findElement(root: Element, test: (element: Element) => boolean): Element | undefined {
  for (const child of root.childNodes) {
    const found = isElement(child) && (test(child) ? child : findElement(child, test));
    if (found) return found;
  }
  return undefined;
}

const neverText = tagSet("head script style template svg canvas iframe audio video select datalist rp rt noframes");

/** Whether a reader of the page would not see the element's content as text. */
export function isUnseen(element: Element): boolean {
  if (neverText.has(element.tagName)) return !isTexScript(element);
  return element.attrs.some(
    ({ name, value }) =>
      (name === "hidden" && value !== "until-found") ||
      (name === "class" && /\b(?:katex-html|MathJax_Preview|mwe-math-fallback)/.test(value)) ||
      (name === "style" && /display:\s*none|visibility:\s*hidden/i.test(value) && !holdsMath(element)),
  );
}

const isTexScript = (element: Element) => attribute(element, "type")?.startsWith("math/tex") ?? false;
const holdsMath = (element: Element) => element.childNodes.some((child) => child.nodeName === "math");

/** The text as written, with its white space. */
export function textOf(node: Node): string {
  if (!isElement(node)) return "value" in node ? node.value : "";
  if (node.tagName === "br") return "\n";
  const text = node.childNodes.map((child) => (isElement(child) && isUnseen(child) ? "" : textOf(child))).join("");
  return node.tagName === "div" && !text.endsWith("\n") ? `${text}\n` : text;
}

/** The TeX of a formula, as MathML, KaTeX and MathJax keep it. */
export function texOf(element: Element): { tex: string; display: boolean } | undefined {
  if (element.tagName === "script")
    return { tex: textOf(element).trim(), display: attribute(element, "type")?.includes("display") ?? false };
  if (element.tagName !== "math") return undefined;
  const annotation = findElement(element, (child) => attribute(child, "encoding") === "application/x-tex");
  const tex = annotation ? textOf(annotation) : attribute(element, "alttext");
  return tex ? { tex: tex.trim(), display: attribute(element, "display") === "block" } : undefined;
}
