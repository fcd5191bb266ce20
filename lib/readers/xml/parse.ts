import { Tokenizer } from "htmlparser2";
import type { Limits } from "@/lib/limits";
import { damagedFile, overLimit } from "../errors";

/**
 * Names have no prefix, so Strict and Transitional OOXML read alike under any prefixes. The one exception is an
 * attribute that names a relationship, which is always `r:name`, because `id` and `r:id` occur together.
 */
export interface XmlElement {
  name: string;
  /** Names and values in turn. */
  attributes: string[];
  children: XmlElement[];
  /** The text directly inside. */
  text: string;
}

export type Maybe = XmlElement | undefined;

const malformed = () => damagedFile("XML", { en: "its tags do not match", zh: "标签不完整或不匹配" });
const tooDeep = (limits: Limits) =>
  overLimit({ en: "The file is nested too deeply", zh: "文件的嵌套层数过多" }, limits.nesting, "FACTLOOM_MAX_NESTING");

const ignore = () => {};
const colon = 58;

/** Builds the tree from the tokenizer's offsets, which is several times faster than going through a DOM. */
class TreeBuilder {
  root: Maybe;
  readonly tokenizer = new Tokenizer({ xmlMode: true }, this);
  private current: XmlElement = { name: "", attributes: [], children: [], text: "" };
  private readonly parents: XmlElement[] = [];
  private readonly relationPrefixes = new Set(["r"]);
  private prefix = "";
  private attribute = "";
  private value = "";

  constructor(
    private readonly xml: string,
    private readonly limits: Limits,
    private readonly take?: (element: XmlElement, parent: XmlElement) => boolean,
  ) {}

  private localStart(start: number, end: number): number {
    for (let at = start; at < end; at++) if (this.xml.charCodeAt(at) === colon) return at + 1;
    return start;
  }

  onopentagname(start: number, end: number) {
    if (this.parents.push(this.current) > this.limits.nesting) throw tooDeep(this.limits);
    this.current = { name: this.xml.slice(this.localStart(start, end), end), attributes: [], children: [], text: "" };
  }

  onattribname(start: number, end: number) {
    const local = this.localStart(start, end);
    this.prefix = local > start ? this.xml.slice(start, local - 1) : "";
    this.attribute = this.xml.slice(local, end);
    this.value = "";
  }

  onattribdata(start: number, end: number) {
    this.value += this.xml.slice(start, end);
  }

  onattribentity(code: number) {
    this.value += String.fromCodePoint(code);
  }

  onattribend() {
    const { prefix, attribute, value } = this;
    if (prefix !== "xmlns")
      this.current.attributes.push(this.relationPrefixes.has(prefix) ? `r:${attribute}` : attribute, value);
    else if (value.endsWith("/relationships")) this.relationPrefixes.add(attribute);
    else this.relationPrefixes.delete(attribute);
  }

  ontext(start: number, end: number) {
    this.current.text += this.xml.slice(start, end);
  }

  ontextentity(code: number) {
    this.current.text += String.fromCodePoint(code);
  }

  oncdata(start: number, end: number, endOffset: number) {
    this.ontext(start, end - endOffset);
  }

  onclosetag(start: number, end: number) {
    const [local, { name }] = [this.localStart(start, end), this.current];
    if (end - local !== name.length || !this.xml.startsWith(name, local)) throw malformed();
    this.onselfclosingtag();
  }

  onselfclosingtag() {
    const element = this.current;
    const parent = this.parents.pop();
    if (!parent) throw malformed();
    this.current = parent;
    if (this.parents.length === 0) {
      this.root = element;
      this.tokenizer.pause();
    } else if (element.name === "AlternateContent") {
      // Its branches say the same thing for newer and older programs, so only the first is kept.
      for (const chosen of element.children[0]?.children ?? []) this.adopt(chosen, parent);
    } else this.adopt(element, parent);
  }

  private adopt(element: XmlElement, parent: XmlElement) {
    if (!this.take?.(element, parent)) parent.children.push(element);
  }

  onopentagend = ignore;
  oncomment = ignore;
  ondeclaration = ignore;
  onprocessinginstruction = ignore;
  onend = ignore;
}

/**
 * Parses the first element. Only XML's own five entities and character references are decoded; a DTD is never read.
 * `take` sees each element as it closes, and returns true to keep it out of the tree, so a long part can be streamed.
 */
export function parseXml(xml: string, limits: Limits, take?: TreeBuilder["take"]): XmlElement {
  const builder = new TreeBuilder(xml, limits, take);
  builder.tokenizer.write(xml);
  if (!builder.root) throw malformed();
  return builder.root;
}

export function attribute(element: Maybe, name: string): string | undefined {
  const attributes = element?.attributes;
  if (attributes)
    for (let at = 0; at < attributes.length; at += 2) if (attributes[at] === name) return attributes[at + 1];
  return undefined;
}
