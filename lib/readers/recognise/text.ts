import type { Format } from "../source";
import type { Refused } from "./refusals";

// eslint-disable-next-line no-control-regex -- these are what tell binary data from text
const unprintable = /[\0-\x08\x0e-\x19\x1c-\x1f\ue000-\uf8ff\ufffd]/g;

/** The start of a text file, decoded well enough to see its ASCII structure; nothing for binary data. */
export function textSample(head: Buffer): string | undefined {
  const pairs = head.subarray(0, head.length & ~1);
  const decode = (encoding: string) => new TextDecoder(encoding).decode(pairs);
  if (head[0] === 0xff && head[1] === 0xfe) return decode("utf-16le");
  if (head[0] === 0xfe && head[1] === 0xff) return decode("utf-16be");
  const isText = (text: string) => (text.match(unprintable)?.length ?? 0) <= text.length / 100;
  const narrow = head.toString("latin1").replace(/^\xef\xbb\xbf/, "");
  if (isText(narrow)) return narrow;
  const asciiShare = (text: string) => text.replace(/[^\n -~]+/g, "").length;
  return [decode("utf-16le"), decode("utf-16be")].filter(isText).sort((a, b) => asciiShare(b) - asciiShare(a))[0];
}

const markup: [RegExp, Format | Refused][] = [
  [/^<(!doctype\s+html|html|head|body)\b/i, "html"],
  [/^<(\w+:)?Workbook\b/, "xls"],
  [/^<(w:wordDocument|pkg:package)\b/, "wordXml"],
  [/^<office:document\b/, "odt"],
  [/^<(!doctype\s+)?svg\b/i, "svg"],
];

/** What follows any XML declaration and comments. */
function firstContent(sample: string): string {
  const preamble = /\s*(?:<\?[^>]*>|<!--[^]*?-->)/y;
  let end = 0;
  while (preamble.test(sample)) end = preamble.lastIndex;
  return sample.slice(end).trimStart();
}

function looksLikeMarkdown(sample: string): boolean {
  const signs = [/^#{1,6} \S/m, /^#{2,6} \S/m, /^(```|~~~)/m, /-{3}:? ?\| ?:?-{3}/, /\]\([^\s()]{1,300}\)/, /\*\*\S/];
  return signs.filter((sign) => sign.test(sample)).length >= 2;
}

/** Every line has the same number of fields, and the first reads as a row of labels rather than as a sentence. */
function looksDelimited(sample: string, separators: string[]): boolean {
  const lines = sample
    .replace(/"[^"]*"/g, "q")
    .split(/[\r\n]+/, 21)
    .slice(0, -1);
  return separators.some((separator) => {
    const [labels = [], ...rows] = lines.map((line) => line.split(separator));
    // A sheet's title leaves the rest of its row empty. A tab that only indents leaves the first field empty.
    const isLabel = (field: string, at: number) =>
      field ? /^(?! )[^]{1,40}$/.test(field) : labels.length > 2 && !(at === 1 && !labels[0]);
    return (
      labels.length > 1 && labels.every(isLabel) && rows.length > 1 && rows.every((row) => row.length === labels.length)
    );
  });
}

export function kindOfText(sample: string, extension: string): Format | Refused {
  const content = firstContent(sample);
  if (/^(md|markdown|mdx|mdown|mkd)$/.test(extension))
    return /^<(!doctype\s+html|html)\b/i.test(content) ? "html" : "markdown";
  const declared = markup.find(([start]) => start.test(content))?.[1];
  if (declared) return declared;
  if (/^(MIME-Version|From|Received|Return-Path):/i.test(content) && /^Content-Type: *multipart\//im.test(content))
    return "mhtml";
  if (/^x?html?$/.test(extension) && /<[a-z]/i.test(sample)) return "html";
  if (/^<(table|meta|div|p|h[1-6]|style|script|title|link|article|section|main|ul|center)[\s>]/i.test(content))
    return looksLikeMarkdown(sample) ? "markdown" : "html";
  if (/^(csv|tsv|tab)$/.test(extension)) return "csv";
  if (looksLikeMarkdown(sample)) return "markdown";
  if (/^(xlsx?|et)$/.test(extension) && /[\t,;]/.test(sample)) return "csv";
  return looksDelimited(sample, ["\t", ",", ";"]) ? "csv" : "text";
}
