import type { Limits } from "@/lib/limits";
import { damagedFile, overLimit } from "../errors";

/** Names have no prefix, so Strict and Transitional OOXML read alike under any prefixes. */
export interface XmlElement {
  name: string;
  children: readonly XmlElement[];
  /** The text directly inside. */
  text: string;
  /** Most attributes are never asked for, so they stay in the source, from this offset on. */
  attributesAt: number;
  source: string;
}

const malformed = () => damagedFile("XML", { en: "its tags do not match", zh: "标签不完整或不匹配" });
const tooDeep = (limits: Limits) =>
  overLimit({ en: "The file is nested too deeply", zh: "文件的嵌套层数过多" }, limits.nesting, "FACTLOOM_MAX_NESTING");

const [space, bang, quote, apostrophe, slash, colon, equals, closer, question] = [32, 33, 34, 39, 47, 58, 61, 62, 63];
const entities: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

function decodeEntity(whole: string, name?: string, number?: string): string {
  const code = Number(`0${number}`);
  return name ? entities[name]! : code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : whole;
}

const decodeEntities = (text: string) =>
  text.includes("&") ? text.replace(/&(?:(lt|gt|amp|quot|apos)|#(\d+|x[\da-fA-F]+));/g, decodeEntity) : text;

function endOf(xml: string, ending: string, from: number): number {
  const found = xml.indexOf(ending, from);
  if (found < 0) throw malformed();
  return found + ending.length;
}

/** The offset of the `>` that ends a tag. One inside quotes does not. */
function endOfTag(xml: string, at: number): number {
  for (; at < xml.length; at++) {
    const code = xml.charCodeAt(at);
    if (code === closer) return at;
    if (code === quote) at = endOf(xml, '"', at + 1) - 1;
    else if (code === apostrophe) at = endOf(xml, "'", at + 1) - 1;
  }
  throw malformed();
}

/** Steps over a comment, a declaration or an instruction, or adds a CDATA section to the element. */
function readSpecial(xml: string, at: number, element: XmlElement): number {
  if (xml.startsWith("<!--", at)) return endOf(xml, "-->", at + 4);
  if (!xml.startsWith("<![CDATA[", at)) return endOf(xml, ">", at);
  const end = endOf(xml, "]]>", at);
  element.text += xml.slice(at + 9, end - 3);
  return end;
}

const none: readonly XmlElement[] = [];

type Take = (element: XmlElement, parent: XmlElement) => boolean;

function adopt(element: XmlElement, parent: XmlElement, take?: Take): void {
  // Its branches say the same thing for newer and older programs, so only the first is kept.
  if (element.name === "AlternateContent")
    for (const chosen of element.children[0]?.children ?? none) adopt(chosen, parent, take);
  else if (take?.(element, parent)) return;
  else if (parent.children === none) parent.children = [element];
  else (parent.children as XmlElement[]).push(element);
}

/**
 * Parses the first element. Only XML's own five entities and character references are decoded; a DTD is never read.
 * `take` sees each element as it closes, and returns true to keep it out of the tree, so a long part can be streamed.
 */
export function parseXml(xml: string, limits: Limits, take?: Take): XmlElement {
  const parents: XmlElement[] = [];
  let current: XmlElement = { name: "", children: none, text: "", attributesAt: 0, source: xml };
  for (let at = 0; ;) {
    if (xml.charCodeAt(at) !== 60) {
      const start = at;
      at = endOf(xml, "<", at) - 1;
      current.text += decodeEntities(xml.slice(start, at));
    }
    const first = xml.charCodeAt(at + 1);
    if (first === bang || first === question) {
      at = readSpecial(xml, at, current);
      continue;
    }
    let start = at + (first === slash ? 2 : 1);
    let code: number;
    for (at = start; (code = xml.charCodeAt(at)) > space && code !== closer && code !== slash; at++)
      if (code === colon) start = at + 1;
    const name = xml.slice(start, at);
    const attributesAt = at;
    at = (code === closer ? at : endOfTag(xml, at)) + 1;
    if (first !== slash) {
      if (parents.push(current) > limits.nesting) throw tooDeep(limits);
      current = { name, children: none, text: "", attributesAt, source: xml };
      if (xml.charCodeAt(at - 2) !== slash) continue;
    } else if (name !== current.name || parents.length === 0) throw malformed();
    const element = current;
    current = parents.pop()!;
    if (parents.length === 0) return element;
    adopt(element, current, take);
  }
}

/**
 * An attribute by its name without a prefix. `id` and `r:id` occur together, so a name that starts with `r:` asks for
 * one that has a prefix, whichever it is, and a plain name passes over the prefix `r`.
 */
export function attribute(element: XmlElement | undefined, name: string): string | undefined {
  if (!element) return undefined;
  const { source } = element;
  const isRelation = name.charCodeAt(1) === colon;
  const local = isRelation ? name.slice(2) : name;
  for (let at = element.attributesAt; ;) {
    let code: number;
    while ((code = source.charCodeAt(at)) <= space) at++;
    if (!(code > slash) || code === closer) return undefined;
    const prefix = at;
    let start = at;
    for (; (code = source.charCodeAt(at)) > space && code !== equals && code !== closer; at++)
      if (code === colon) start = at + 1;
    const isNamed = at - start === local.length && source.startsWith(local, start);
    while ((code = source.charCodeAt(at)) <= space || code === equals) at++;
    if (code !== quote && code !== apostrophe) return undefined;
    const end = source.indexOf(code === quote ? '"' : "'", at + 1);
    if (end < 0) return undefined;
    if (
      isNamed &&
      !source.startsWith("xmlns:", prefix) &&
      (isRelation ? start > prefix : !source.startsWith("r:", prefix))
    )
      return decodeEntities(source.slice(at + 1, end));
    at = end + 1;
  }
}
