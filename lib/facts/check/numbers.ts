import type { Notice } from "@/lib/errors";
import type { DateMention } from "@/lib/text/dates";
import type { Quantity } from "@/lib/text/quantities";
import { wrongDate, wrongNumber, wrongUnit } from "./doubts";
import { findDisplaced, type Reading, textAt } from "./reading";

const parts = ["year", "month", "day"] as const;
const within = (date: DateMention, other: DateMention) =>
  parts.every((part) => date[part] === undefined || date[part] === other[part]);

/** A bare number may be a year, as in "the 1998 season". */
export const datesOf = ({ dates, quantities }: Reading): DateMention[] =>
  dates.concat(quantities.map(({ start, end, value }) => ({ start, end, year: value })).filter((d) => d.year >= 1000));

/** Whether another year stands between a year and a day that has none. */
function isInLaterYear(day: DateMention, year: number | undefined, source: Reading): boolean {
  const before = datesOf(source)
    .filter((other) => other.year !== undefined && other.end <= day.start)
    .sort((a, b) => a.start - b.start);
  return before.some((other) => other.year === year) && before.at(-1)?.year !== year;
}

export function checkDates(fact: Reading, source: Reading, headings: Reading, margin: number): Notice | undefined {
  const known = [...datesOf(source), ...datesOf(headings)];
  for (const date of fact.dates) {
    // The year is often given once, for several days. After two years, a day is in the nearer one.
    const pieced =
      known.some((other) => other.year === date.year) &&
      known.some(
        (other) =>
          other.year === undefined &&
          within({ ...date, year: undefined }, other) &&
          !isInLaterYear(other, date.year, source),
      );
    if (pieced) continue;
    const same = datesOf(source).filter((other) => within(date, other));
    const rivals = datesOf(source).filter((other) => !within(date, other));
    const rival = findDisplaced(fact, date, source, { same, rivals, margin });
    if (rival || !known.some((other) => within(date, other)))
      return wrongDate(textAt(fact, date), rival && textAt(source, rival));
  }
}

/** A range says some things once: the scale in "3 to 5 million", and the century in "1922–26". */
export function valuesOf({ quantities, text }: Reading, quantity: Quantity): number[] {
  const opening = /([12]\d)\d\d[-–]$/.exec(text.slice(Math.max(0, quantity.start - 5), quantity.start));
  if (opening && quantity.value < 100) return [quantity.value, Number(opening[1]) * 100 + quantity.value];
  const next = quantities[quantities.indexOf(quantity) + 1];
  const ranged = next && /^ ?(?:[-–~～至到]|to|and) ?$/.test(text.slice(quantity.end, next.start));
  const written = ranged ? Number.parseFloat(text.slice(next.start, next.end)) : NaN;
  return next && written ? [quantity.value, Math.round(next.value / written) * quantity.value] : [quantity.value];
}

const family = (unit: string) => (unit === "age" ? "year" : unit);

export function checkNumbers(fact: Reading, source: Reading, headings: Reading, margin: number): Notice | undefined {
  for (const quantity of fact.quantities) {
    const values = valuesOf(fact, quantity);
    const equalIn = (reading: Reading) =>
      reading.quantities.filter((other) => valuesOf(reading, other).some((value) => values.includes(value)));
    const dated = (reading: Reading) => reading.dates.filter((date) => date.year === quantity.value);
    const equal = equalIn(source);
    const same = [...equal, ...dated(source)];
    // Seven days that the source has are not in the place of its 500 mg.
    const isFound = quantity.unit && equal.some(({ unit }) => unit === quantity.unit);
    const rivals = source.quantities.filter(
      (other) => !other.vague && !equal.includes(other) && !(isFound && other.unit !== quantity.unit),
    );
    const rival = findDisplaced(fact, quantity, source, { same, rivals, margin });
    const absent = same.length + equalIn(headings).length + dated(headings).length === 0;
    if (quantity.vague ? absent && rival : absent || rival)
      return wrongNumber(textAt(fact, quantity), rival && textAt(source, rival));

    // A misspelt unit is not read as one, as in 5毫兲.
    const isGarbled = (other: Quantity) =>
      other.end - other.start > quantity.end - quantity.start &&
      /^\p{Script=Han}/u.test(fact.text.slice(quantity.end)) &&
      [...fact.text.slice(quantity.end, quantity.start + other.end - other.start)].some(
        (one) => !source.text.includes(one),
      );
    const differs = ({ unit }: Quantity) =>
      !family(unit).startsWith(`${family(quantity.unit)}/`) && family(unit) !== family(quantity.unit);
    const clashes = (other: Quantity) => other.unit && (quantity.unit ? differs(other) : isGarbled(other));
    if (equal[0] && equal.every(clashes)) return wrongUnit(textAt(fact, quantity), textAt(source, equal[0]));
  }
}
