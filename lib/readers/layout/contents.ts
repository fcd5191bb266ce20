import type { Line } from "./positioned";

const page = String.raw`\s*[(（]?(?:\d{1,4}|[ivxIVXⅠ-Ⅻ]{1,4})[)）]?$`;
const fullLeader = new RegExp(String.raw`(?:[.·…⋯．] ?){5}${page}`);
const shortLeader = new RegExp(String.raw`(?:[.·．•] ?[.·．•]|[…⋯])${page}`);
/** A long title leaves room for one dot or none, and OCR may miss the dots or the number. */
const traceOfLeader = /(?:[^\d.]\.|[\s·．•\p{sc=Han}”）》]) ?[(（]?\d{1,4}[)）]?$|[.·．•…⋯] ?[.·．•…⋯]$/u;

/** The lines that end an entry of a table of contents. Any sign of a page number will do near a line that surely does. */
export function findEntryEnds(lines: Line[]): Set<Line> {
  const tails = lines.map(({ text }) => (/[\d)）.·．•…⋯ivxIVXⅠ-Ⅻ]/.test(text.at(-1)!) ? text.slice(-30) : ""));
  const led = tails.map((tail) => tail !== "" && shortLeader.test(tail));
  if (led.filter(Boolean).length < 2) return new Set(lines.filter((_, at) => led[at] && fullLeader.test(tails[at]!)));
  const ends = [...led];
  const spread = (at: number, step: number) =>
    (ends[at] ||= Boolean(ends[at - step] || ends[at - 2 * step]) && traceOfLeader.test(tails[at]!));
  for (let at = 0; at < lines.length; at++) spread(at, 1);
  for (let at = lines.length - 1; at >= 0; at--) spread(at, -1);
  return new Set(lines.filter((_, at) => ends[at]));
}
