import { findDates } from "@/lib/text/dates";

const notFigure =
  /增减|变动|变化|同比|环比|增[长速幅]|占比|比[例重上]|附注|注释|调整前|%|\b(?:change|variance|growth|notes?|increase|decrease|adjustments?|vs)\b|\d ?[EF]\b/i;
const earlier = /上[年期]|去年|期初|年初(?!至|到)|\b(?:prior|previous|last|beginning)\b/i;
const current = /本[年期]|报告期|期末|年末|\b(?:current|this) (?:year|period|quarter)\b/i;
const quarter = /第?([一二三四1-4])季度?|\bQ([1-4])\b|\b(first|second|third|fourth)\b/i;
const quarterNames = ["一 1 first", "二 2 second", "三 3 third", "四 4 fourth"];

/** Later than any year, for a header that says 本期 or "current year". */
export const currentPeriod = 9999;

/** Whether a header is over a change, a share, a note's number, a forecast, or figures that it calls earlier. */
export const isPassedOver = (header: string): boolean => notFigure.test(header) || earlier.test(header);

export function quarterIn(header: string): number | undefined {
  const word = quarter.exec(header)?.slice(1).find(Boolean)?.toLowerCase();
  return word ? quarterNames.findIndex((names) => names.split(" ").includes(word)) + 1 : undefined;
}

/** When the period that a header names ends, as a year with a fraction. */
export function periodIn(header: string): number | undefined {
  const short = [...header.matchAll(/\b(?:FY ?|(?:19|20)\d\d[/-](?=[2-9]\d\b))(\d\d)\b/g)].map(
    ([, year]) => 2000 + Number(year),
  );
  const years = [...(header.match(/(?<![\d,.])(?:19|20)\d\d(?![\d]|,\d)/g) ?? []).map(Number), ...short];
  if (years.length === 0) return current.test(header) ? currentPeriod : undefined;
  const dates = findDates(header).filter(({ month }) => month);
  const { month = 3 * (quarterIn(header) ?? 4), day } = dates.at(-1) ?? {};
  // A balance on 1 January is the one with which the year before closed. With a dash or 至 the day opens a period.
  const isOpening = month === 1 && day === 1 && !/^\s*[-–—~至到]/.test(header.slice(dates.at(-1)!.end));
  return Math.max(...years) + (isOpening ? 12 / 13 - 1 : month / 13);
}

const lengths: [RegExp, number][] = [
  [/three[- ]months|1[2-4] weeks|quarters? ended/i, 3],
  [/six[- ]months|2[4-7] weeks/i, 6],
  [/nine[- ]months|3[6-9] weeks/i, 9],
  [/twelve[- ]months|5[23] weeks|years? ended/i, 12],
];

export const monthsIn = (header: string): number | undefined => lengths.find(([form]) => form.test(header))?.[1];
