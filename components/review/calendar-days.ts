import type { CalendarYear } from "@/lib/review/schemas/calendar";

type Days = Omit<CalendarYear, "year">;
type Period = Days["holidays"][number];

const dayPattern = /(?:(\d{4})\s*[-/.年]\s*)?(\d\d?)\s*[-/.月]\s*(\d\d?)(?!\d)\s*[日号]?|(\d\d?)\s*[日号]/g;
const rangeMark = /^\s*(?:[-–—~〜至到]+|to)\s*$/;
/** A list's number, remarks in brackets and a holiday's length, whose figures are no days. */
const asides = /^\s*\d\d?(?:、|\.(?!\d))|\([^)]*\)|\d+\s*(?:天|days?)/g;

/** Undefined if a day is impossible, or if a figure is left over, which may be a day that would be lost. */
function periodsIn(text: string, year: number): Period[] | undefined {
  if (/\d/.test(text.replace(dayPattern, ""))) return undefined;
  const periods: Period[] = [];
  let end = 0;
  for (const { 0: written, 1: ownYear, 2: month, 3: date, 4: laterDate, index } of text.matchAll(dayPattern)) {
    const last = periods.at(-1);
    const yearAndMonth = month ? `${ownYear ?? year}-${month.padStart(2, "0")}` : last?.to.slice(0, 7);
    const day = `${yearAndMonth}-${(date ?? laterDate!).padStart(2, "0")}`;
    if (!new Date(day).toJSON()?.startsWith(day)) return undefined;
    if (last && rangeMark.test(text.slice(end, index))) last.to = day;
    else periods.push({ from: day, to: day });
    end = index + written.length;
  }
  return periods;
}

/**
 * The days in a line as typed, or as pasted from the yearly notice, where those before 上班 are worked.
 * Undefined unless the whole line is understood.
 */
export function daysIn(line: string, year: number, kind: keyof Days): Days | undefined {
  const days: Days = { holidays: [], workdays: [] };
  const clauses = line
    .normalize("NFKC")
    .replace(asides, "")
    .split(/(?<=放假|上班|[。;])/);
  for (const clause of clauses) {
    const periods = periodsIn(clause, year);
    if (!periods) return undefined;
    if (kind === "holidays" && !clause.includes("上班")) days.holidays.push(...periods);
    else if (periods.some(({ from, to }) => from !== to)) return undefined;
    else days.workdays.push(...periods.map(({ from }) => from));
  }
  return days.holidays.length + days.workdays.length > 0 ? days : undefined;
}

export const showHoliday = ({ from, to }: Period): string => (from === to ? from : `${from} ~ ${to}`);
