import { defineNotice, type Notice, type Wording } from "@/lib/errors";
import { type ReviewSpec, rulesOf } from "./checks";
import type { Coverage } from "./compliance/verdicts";
import type { PartResult } from "./parts";
import type { Recorded } from "./record";
import { distinctNotices } from "./run";

/** What is kept of a part once it has run, or why it could not, and the first and last page that it covers. */
export type Settled = Omit<PartResult, "findings"> | { error: Notice; pages: [number, number] };

/** What is known before any part runs. */
export interface Scope {
  unchecked: Notice[];
  /** Some of the file is missing from the text. */
  incomplete: boolean;
}

interface Conclusion {
  /** `partial`: something that the review set out to check was not checked. */
  status: "done" | "partial";
  unchecked: Notice[];
  documentType?: Wording;
}

const pagesUnread = defineNotice("review_pages_unread", (pages: string) => ({
  en: `These pages could not be read, and were not checked: ${pages}.`,
  zh: `以下页面未能读取，因此未检查：${pages}。`,
}));

const pagesLeftOut = defineNotice("review_pages_left_out", (range: string) => ({
  en: `Only pages ${range} were read. The others were not checked.`,
  zh: `仅读取了第 ${range} 页，其余页面未检查。`,
}));

const rulesOff = defineNotice("review_rules_off", (titles: Wording[]) => ({
  en: `These rules are turned off: ${titles.map(({ en }) => en).join("; ")}.`,
  zh: `以下规则已关闭：${titles.map(({ zh }) => zh).join("；")}。`,
}));

const partsFailed = defineNotice("review_parts_failed", (pages: string, cause: Notice) => ({
  en: `Part of the review did not run on these pages: ${pages}. ${cause.en}`,
  zh: `以下页面有部分检查未完成：${pages}。${cause.zh}`,
}));

const itemsUnchecked = defineNotice("review_items_unchecked", (count: number, total: number) => ({
  en: `No verdict was reached on ${count} of ${total} items.`,
  zh: `共 ${total} 个检查项，其中 ${count} 项未能得出结论。`,
}));

/** Such as `1-3, 7`, from ranges in order. */
function listRanges(ranges: [number, number][]): string {
  const joined: [number, number][] = [];
  for (const [from, to] of ranges) {
    const last = joined.at(-1);
    if (last && from <= last[1] + 1 && from >= last[0]) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(", ");
}

export function scopeOf(spec: ReviewSpec, planned: Notice[], pages: { unread: number[]; range?: string }): Scope {
  const off = rulesOf(spec).filter(({ id }) => spec.rules.off.includes(id));
  const gaps = [
    ...(pages.unread.length > 0 ? [pagesUnread(listRanges(pages.unread.map((page) => [page, page])))] : []),
    ...(pages.range ? [pagesLeftOut(pages.range)] : []),
  ];
  return {
    incomplete: gaps.length > 0,
    unchecked: [...gaps, ...planned, ...(off.length > 0 ? [rulesOff(off.map(({ title }) => title))] : [])],
  };
}

/** A checklist's items with their verdicts so far. Any other review has none. */
export async function judgeItems({ checklist }: ReviewSpec, parts: Settled[], coverage: Coverage): Promise<Recorded[]> {
  if (!checklist) return [];
  const answers = parts.flatMap((part) => ("error" in part ? [] : (part.answers ?? [])));
  return (await import("./compliance/verdicts")).verdictsOf(checklist.items, answers, coverage);
}

/** Sums up a review whose parts have all settled. */
export async function conclude(
  spec: ReviewSpec,
  scope: Scope,
  parts: Settled[],
): Promise<Conclusion & { items: Recorded[] }> {
  const failed = parts.filter((part) => "error" in part);
  const ran = parts.filter((part) => "unchecked" in part);
  const whole = !scope.incomplete && failed.length === 0;
  const items = await judgeItems(spec, parts, parts.length === 0 ? "no-model" : whole ? "whole" : "part");
  const undecided = items.filter(({ verdict }) => verdict === "unchecked").length;
  const failures = distinctNotices(failed.map(({ error }) => error)).map((cause) =>
    partsFailed(listRanges(failed.filter(({ error }) => error.en === cause.en).map(({ pages }) => pages)), cause),
  );
  return {
    status: whole && undecided === 0 ? "done" : "partial",
    documentType: ran.find((part) => part.documentType)?.documentType,
    items,
    unchecked: distinctNotices([
      ...failures,
      ...scope.unchecked,
      ...ran.flatMap((part) => part.unchecked),
      ...(undecided > 0 && parts.length > 0 ? [itemsUnchecked(undecided, items.length)] : []),
    ]),
  };
}
