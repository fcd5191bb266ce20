import path from "node:path";
import type { PageReading } from "@/lib/document/model";
import { type Part, resolvePart } from "../office/package";
import { shownPicture } from "../office/pages";
import { attribute, child, descendants, type XmlElement } from "../xml";
import { numbersOf } from "./content";

type PicturesById = Map<string | undefined, Part | undefined>;

const known = new WeakMap<XmlElement, PicturesById>();

/** The pictures in the lists of resources that a document or a page names. Each list is read once. */
export function picturesIn(from: Part, owner: XmlElement | undefined): PicturesById {
  if (!owner) return new Map();
  if (known.has(owner)) return known.get(owner)!;
  const pictures: PicturesById = new Map();
  for (const { name, text } of owner.children) {
    const list = name.endsWith("Res") ? from.at(resolvePart(from.name, text)) : undefined;
    const root = list?.xml();
    for (const media of descendants(root, "MultiMedia")) {
      const file = child(media, "MediaFile")?.text.trim() ?? "";
      const reference = file.startsWith("/") ? file : `${attribute(root, "BaseLoc") || "."}/${file}`;
      pictures.set(attribute(media, "ID"), list!.at(resolvePart(list!.name, reference)));
    }
  }
  known.set(owner, pictures);
  return pictures;
}

/** The widest picture of a page without text, which is its scan. */
export function scanOf(objects: XmlElement[], lists: PicturesById[], page: number): PageReading["images"] {
  const widthOf = (object: XmlElement) => numbersOf(attribute(object, "Boundary"))[2] ?? 0;
  const id = attribute(objects.toSorted((a, b) => widthOf(b) - widthOf(a))[0], "ResourceID");
  const part = lists.map((pictures) => pictures.get(id)).find(Boolean);
  if (!id || !part || !shownPicture.test(part.name)) return undefined;
  return [{ name: `page-${page}${path.extname(part.name).toLowerCase()}`, bytes: part.bytes()! }];
}
