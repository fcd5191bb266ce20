import type { Span } from "@/lib/document/model";
import { type DateMention, findDates } from "@/lib/text/dates";
import { hanOneToTen, pattern } from "@/lib/text/lexicon";
import { parseChineseNumber } from "@/lib/text/numerals";
import { dayOf, endOfMonth } from "../days";
import { type Dated, stepOf } from "./steps";

export type Period = Pick<Dated, "day" | "latest" | "until" | "doubtful"> & Span;

const rangeMark = /^(?:[（(][^）)]{2,4}[）)])?(?:起|开始)?，?\s*(?:至|到|[—–～~-]{1,2})\s*$/;
const shortRangeEnd = pattern()`^(?:[（(][^）)]{2,4}[）)])?起?\s*(?:至|到|[—–～~-])\s*(\d\d?|[${hanOneToTen}]{1,3})日`;

function datesIn(text: string): DateMention[] {
  const dotted = [...text.matchAll(/(?<![\d.])((?:19|20)\d\d)[.-]([01]?\d)(?![\d.-])/g)].map(
    ({ 0: written, 1: year, 2: month, index }): DateMention => ({
      start: index,
      end: index + written.length,
      year: Number(year),
      month: Number(month),
    }),
  );
  return [...findDates(text), ...dotted].sort((a, b) => a.start - b.start);
}

/** The words of a date's own clause name a birth. */
const isBirth = (text: string, { start, end }: Span) =>
  [/[^，。；,;]*$/.exec(text.slice(Math.max(0, start - 8), start))!, /^[^，。；,;\t]{0,2}/.exec(text.slice(end))!].some(
    ([words]) => stepOf(words) === "birth",
  );

/**
 * Reads the dates and ranges of dates in a document's texts, which must be given in order. A date without a year takes
 * that of the one before, and is in doubt if it then goes back in time.
 * So is one whose year comes from another sentence that looked back to an earlier year. A birth lends no year.
 */
export function periodReader(): (text: string) => Period[] {
  let last: { year: number; month: number } | undefined;
  let latestYear = 0;
  return (text) => {
    const periods: Period[] = [];
    let endOfStatedYear: number | undefined;
    for (const date of datesIn(text)) {
      const previous = periods.at(-1);
      const endsRange = previous && !previous.until && rangeMark.test(text.slice(previous.end, date.start));
      const lead = text.slice(Math.max(0, date.start - 3), date.start + 2);
      const goesBack = !date.year && last !== undefined && (date.month ?? 12) < last.month;
      const isNextYear = /[次翌]年/.test(lead) || (endsRange && goesBack);
      const year = date.year ?? (last && last.year + (isNextYear ? 1 : 0));
      if (!year) continue;
      const month = date.month ?? 1;
      if (!isBirth(text, date)) last = { year, month };
      if (date.year) [latestYear, endOfStatedYear] = [Math.max(latestYear, year), date.end];
      const isFromAside =
        year < latestYear && (endOfStatedYear === undefined || text.slice(endOfStatedYear, date.start).includes("。"));
      const day = date.month && dayOf(year, date.month, date.day ?? 1);
      if (!day) continue;
      const latest = date.day ? day : endOfMonth(year, month);
      if (endsRange) {
        Object.assign(previous, { end: date.end, until: latest });
        continue;
      }
      const short = shortRangeEnd.exec(text.slice(date.end, date.end + 16));
      periods.push({
        start: date.start,
        end: date.end + (short?.[0].length ?? 0),
        day,
        latest,
        until: short ? dayOf(year, month, parseChineseNumber(short[1]!) ?? 0) : undefined,
        doubtful:
          ((goesBack || isFromAside) && !isNextYear && !/[同当]年/.test(lead)) ||
          /[前去今明]年/.test(lead) ||
          undefined,
      });
    }
    return periods;
  };
}
