import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { type Content, contentOfMarkdown, contentOfMarkup, withoutRepeats } from "./content";
import { options, type Sample } from "./corpus";

const cache = path.join(tmpdir(), "factloom-formats");

/** A folder for what other programs made of this file, since they take far longer than the scoring. */
export const cacheFor = (file: string) =>
  path.join(cache, createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 16));

/** The file as LibreOffice converts it, or nothing where LibreOffice is not installed. */
function rendered(file: string, filter: string): string | undefined {
  const output = path.join(cacheFor(file), `${path.parse(file).name}.${filter.split(":")[0]}`);
  const profile = `-env:UserInstallation=${pathToFileURL(path.join(cache, "profile"))}`;
  if (!existsSync(output))
    spawnSync("soffice", [profile, "--headless", "--convert-to", filter, "--outdir", path.dirname(output), file]);
  return existsSync(output) ? readFileSync(output, "utf8") : undefined;
}

/** Writer's plain text is the one export that spells out automatic numbers. */
export const renderedLines = (file: string) => rendered(file, "txt:Text (encoded):UTF8")?.split("\n");

function textCodes(file: string): Content {
  const pages = unzipSync(readFileSync(file), { filter: ({ name }) => name.endsWith("Content.xml") });
  const codes = Object.values(pages).flatMap(
    (page) => strFromU8(page).match(/<ofd:TextCode[^]*?<\/ofd:TextCode>/g) ?? [],
  );
  return [contentOfMarkup(codes.join(""), true).join("")];
}

const both = (content: Content) => ({ words: content, cells: content });
const flatFormats: Record<string, string> = { docx: "fodt", doc: "fodt", pptx: "fodp", xlsx: "fods", xls: "fods" };

/** The corpus's own answer where it has one, the text in file order for OFD, and otherwise LibreOffice's reading. */
export function expectedOf({ path: file, answer, group }: Sample): { words: Content; cells: Content } | undefined {
  if (group === "ofd") return both(textCodes(file));
  if (answer && !(options.libreoffice && flatFormats[group])) {
    const text = readFileSync(answer, "utf8").replace(/^[^]*<!-- INFO END -->/, "");
    if (group === "article") return both(contentOfMarkup(text));
    return both(
      ["csv", "markdown"].includes(group) ? contentOfMarkdown(text) : withoutRepeats(contentOfMarkdown(text)),
    );
  }
  const flat = rendered(file, flatFormats[group] ?? "fodt");
  if (flat === undefined) return undefined;
  const cells = contentOfMarkup(flat, true);
  const hasNumbers = flatFormats[group] === "fodt" && flat.includes("<text:list-item");
  return { words: (hasNumbers && renderedLines(file)) || cells, cells };
}
