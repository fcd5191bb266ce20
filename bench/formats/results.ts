import { type Content, contentOfBlocks, contentOfMarkdown } from "./content";
import { options, type Sample } from "./corpus";
import { expectedOf } from "./expected";
import { readPages } from "./ours";
import { markitdownReads, markitdownTexts, peersOf } from "./peers";
import { type Score, score } from "./score";

export interface Result extends Score {
  file: Sample;
  group: string;
  reader: string;
  refused: boolean;
}

/** Every reader's score on every file whose answer is at hand. */
export async function scoreFiles(files: Sample[]): Promise<Result[]> {
  const markitdown = markitdownTexts(options.alone ? [] : files.filter(markitdownReads));

  /** Each reader's content, or nothing where it refused the file. */
  async function readings(file: Sample): Promise<Map<string, Content | undefined>> {
    const pages = await readPages(file).catch((error: Error) => console.log(`Refused ${file.name}: ${error.message}`));
    const all = new Map([["Factloom", pages ? contentOfBlocks(pages.flatMap((page) => page.blocks)) : undefined]]);
    for (const peer of peersOf(file.group))
      all.set(peer.name, await peer.convert(file).then(peer.contentOf, () => undefined));
    const text = markitdown.get(file);
    if (markitdown.has(file)) all.set("markitdown", text === undefined ? text : contentOfMarkdown(text));
    return all;
  }

  const results: Result[] = [];
  for (const file of files) {
    const expected = expectedOf(file);
    if (!expected) console.log(`Skipped ${file.name}: its answer needs LibreOffice.`);
    else
      for (const [reader, content] of await readings(file))
        results.push({ ...score(expected, content ?? []), file, group: file.group, reader, refused: !content });
  }
  return results;
}

/** At least 99% of the file's words and of its cells, or 95% for a web page. */
export function isCorrect({ words, cells, group, refused }: Result): boolean {
  const bar = group === "html" || group === "article" ? 0.95 : 0.99;
  return !refused && [words, cells].every(({ found, expected }) => found >= expected * bar);
}
