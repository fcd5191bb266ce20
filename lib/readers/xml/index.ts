import { isAscii, isUtf8, transcode } from "node:buffer";
import type { Limits } from "@/lib/limits";
import { attribute, type Maybe, parseXml, type XmlElement } from "./parse";

export { attribute, parseXml, type XmlElement };

export function decodeXml(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (isAscii(buffer)) return buffer.toString("latin1");
  // Twice as fast as `toString` on Chinese.
  if (isUtf8(buffer)) return transcode(buffer, "utf8", "utf16le").toString("utf16le");
  const isGb = /encoding=["']gb/i.test(buffer.toString("latin1", 0, 60));
  return isGb ? new TextDecoder("gb18030").decode(bytes) : buffer.toString();
}

export function numberAttribute(element: Maybe, name: string): number | undefined {
  const value = parseFloat(attribute(element, name) ?? "");
  return Number.isFinite(value) ? value : undefined;
}

export function child(element: Maybe, name: string): Maybe {
  if (element) for (const inner of element.children) if (inner.name === name) return inner;
  return undefined;
}

export const childAt = (element: Maybe, ...path: string[]): Maybe => path.reduce(child, element);

export const childrenNamed = (element: Maybe, name: string): XmlElement[] =>
  element?.children.filter((inner) => inner.name === name) ?? [];

/** The outermost elements of that name, in document order. */
export function descendants(element: Maybe, name: string, found: XmlElement[] = []): XmlElement[] {
  for (const inner of element?.children ?? []) {
    if (inner.name === name) found.push(inner);
    else descendants(inner, name, found);
  }
  return found;
}

/** OOXML keeps most properties as `<name val="…"/>`. */
export const valueOf = (element: Maybe, name: string) => attribute(child(element, name), "val");
export const numberOf = (element: Maybe, name: string) => numberAttribute(child(element, name), "val");

export const isTrue = (value: string | undefined) => value === "1" || value === "true" || value === "on";

/** A switch such as `<b/>`, which is on unless its value says otherwise. */
export const isOn = (element: Maybe): boolean => element !== undefined && isTrue(attribute(element, "val") ?? "1");

const tagPattern = (name: string, flags = "") => new RegExp(`${name}(?<=(<(?:\\w{1,20}:)?)${name})[\\s/>]`, flags);
const startOf = (tag: RegExpExecArray) => tag.index - tag[1]!.length;

/** Where each start tag of that name begins. With `parseXml`, a few elements of a large part are read without the rest. */
export const findTags = (xml: string, name: string): number[] =>
  Array.from(xml.matchAll(tagPattern(name, "g")), startOf);

export function parseFirst(xml: string, name: string, limits: Limits): Maybe {
  const tag = tagPattern(name).exec(xml);
  return tag ? parseXml(xml.slice(startOf(tag)), limits) : undefined;
}

/** Looks up elements by an attribute, and parses only those that are asked for. */
export function indexElements(xml: string, name: string, key: string, limits: Limits): (id: string) => Maybe {
  const keyPattern = new RegExp(`[\\s:]${key}\\s*=\\s*(?:"([^"]*)"|'([^']*)')`);
  const starts = new Map<string | undefined, number>();
  findTags(xml, name).forEach((start, index, all) => {
    const found = keyPattern.exec(xml.slice(start, all[index + 1]));
    starts.set(found?.[1] ?? found?.[2], start);
  });
  return (id) => (starts.has(id) ? parseXml(xml.slice(starts.get(id)), limits) : undefined);
}
