import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { defaultLimits } from "@/lib/limits";
import type { SourceFile } from "@/lib/readers/source";
import { corpus } from "../support/harness";

export const { values: options } = parseArgs({
  strict: false,
  options: {
    /** Such as `docx,csv`: any of the groups below. */
    formats: { type: "string" },
    /** Only files whose path holds this. */
    match: { type: "string" },
    /** Factloom without its peers. */
    alone: { type: "boolean" },
    /** Lists each file's differences. */
    show: { type: "boolean" },
    /** Takes LibreOffice's reading of an Office file as the answer, even where the corpus has another. */
    libreoffice: { type: "boolean" },
  },
});

const groups: Record<string, string> = { xlsm: "xlsx", md: "markdown" };

export interface Sample extends SourceFile {
  group: string;
  /** The file that holds the right answer, where the corpus has one. */
  answer?: string;
}

export function sampleAt(file: string, name = path.basename(file), answer?: string): Sample {
  const extension = path.extname(file).slice(1);
  const group = path.basename(file) === "source.html" ? "article" : (groups[extension] ?? extension);
  return { path: file, name, limits: defaultLimits, group, answer };
}

export const isChosen = ({ group, path: file }: Sample) =>
  (!options.formats || String(options.formats).split(",").includes(group)) &&
  file.includes(String(options.match ?? ""));

function answerFor(file: string): string | undefined {
  const [folder, name] = [path.dirname(file), path.basename(file)];
  const places = [`../groundtruth/${name}.md`, "expected.html", name.replace(/\.docx$/, ".md")];
  return places.map((place) => path.join(folder, place)).find((answer) => answer !== file && existsSync(answer));
}

const isInput = (file: string) =>
  /\.(docx?|pptx|xls[xm]?|csv|ofd)$|sources.[^/\\]+\.(md|html)$|source\.html$/.test(file);

export function samples(): Sample[] {
  return ["suites", "office-zh"]
    .flatMap((set) =>
      readdirSync(corpus(set), { recursive: true, encoding: "utf8" })
        .filter(isInput)
        .sort()
        .map((name) => sampleAt(corpus(set, name), name, answerFor(corpus(set, name)))),
    )
    .filter(isChosen);
}

export function byGroup<Item extends { group: string }>(items: Item[]): [string, Item[]][] {
  const names = [...new Set(items.map(({ group }) => group))];
  return names.map((name) => [name, items.filter(({ group }) => group === name)]);
}
