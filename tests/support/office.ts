import { CFB } from "@e965/xlsx";
import { strToU8, zipSync } from "fflate";

type Link = [id: string, type: string, target: string];
type Files = Record<string, string | Uint8Array>;

export const zipOf = (files: Files): Uint8Array =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, data]) => [name, typeof data === "string" ? strToU8(data) : data]),
    ),
  );

export const relations = (links: Link[]) =>
  `<Relationships>${links.map(([id, type, target]) => `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`).join("")}</Relationships>`;

export const run = (text: string) =>
  `<w:r><w:t xml:space="preserve">${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</w:t></w:r>`;

export const paragraph = (text: string, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${run(text)}</w:p>`;

/** `parts` holds the inner XML of parts such as `styles`, `numbering` and `footnotes`. */
export const docxOf = (body: string, parts: Record<string, string> = {}, files: Files = {}) =>
  zipOf({
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`,
    "_rels/.rels": relations([["main", "officeDocument", "word/document.xml"]]),
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
    "word/_rels/document.xml.rels": relations(Object.keys(parts).map((name) => [name, name, `${name}.xml`])),
    ...Object.fromEntries(
      Object.entries(parts).map(([name, xml]) => [`word/${name}.xml`, `<w:${name}>${xml}</w:${name}>`]),
    ),
    ...files,
  });

export const shape = (text: string, top: number, placeholder = "") =>
  `<p:sp><p:nvSpPr><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:spPr><a:xfrm><a:off x="0" y="${top}"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr><p:txBody><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;

export const pptxOf = (slides: string[], files: Files = {}) =>
  zipOf({
    "ppt/presentation.xml": `<p:presentation><p:sldIdLst>${slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="s${at}"/>`).join("")}</p:sldIdLst></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations([
      ["people", "commentAuthors", "authors.xml"],
      ...slides.map((_, at): Link => [`s${at}`, "slide", `slides/${at}.xml`]),
    ]),
    ...Object.fromEntries(
      slides.map((shapes, at) => [
        `ppt/slides/${at}.xml`,
        `<p:sld><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`,
      ]),
    ),
    ...files,
  });

export const ofdOf = (text: string) =>
  zipOf({
    "OFD.xml": "<OFD><DocBody><DocRoot>Doc/Document.xml</DocRoot></DocBody></OFD>",
    "Doc/Document.xml": `<Document><Pages><Page BaseLoc="Content.xml"/></Pages></Document>`,
    "Doc/Content.xml": `<Page><TextObject Boundary="30 90 99 5" Size="4"><TextCode X="0" Y="4" DeltaX="g 99 4">${text}</TextCode></TextObject></Page>`,
  });

/** An OLE compound file, the container of .doc, .xls, .ppt and encrypted Office files. */
export function compoundOf(streams: Record<string, Buffer>): Uint8Array {
  const file = CFB.utils.cfb_new();
  for (const [name, bytes] of Object.entries(streams)) CFB.utils.cfb_add(file, `/${name}`, bytes);
  const bytes = Buffer.from(CFB.write(file, { type: "buffer" }));
  // SheetJS leaves the rest of the sector table marked as used, which strict readers refuse.
  const table = (bytes.readUInt32LE(76) + 1) * 512;
  return Uint8Array.from(bytes.fill(0xff, table + Math.min(512, (bytes.length / 512 - 1) * 4), table + 512));
}
