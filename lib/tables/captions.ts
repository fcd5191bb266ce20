import { hasHan } from "@/lib/text/language";

const numbered =
  /^(?:[附续]?表 ?(?:[A-Z]\.? ?)?[\d０-９一二三四五六七八九十]|图表 ?\d|(?:Table|TABLE|Tab\.|Exhibit) ?(?:[A-Z]\.?)?[\dIVX]+\b)/;
/** A sentence that only mentions a table. */
const mention =
  /^\S+ ?[\d.]* ?(?:shows|lists|gives|presents|reports|summari[sz]es|is|and)\b|^.{2,8}(?:给出|列出|所示|显示|可[见知以]|中[，的])/;
const currency = "(?:[a-z]{0,2}[$€£¥]|[a-z]{3})";
/** A pattern for "in thousands", with a currency before or inside it. */
export const scale = `(?:(?:amounts|dollars|figures|${currency}) ?)?in (?:${currency} ?)?(?:thousands|millions|billions|['’]?000s?\\b)`;
const unit = new RegExp(
  String.raw`(?:^|[\s（(])((?:金额|货币|数量)?单位 ?(?:[:：]|均?为).{1,40}?)[)）]?$|(?:^|\()((?:units? ?:|${scale}).{0,60}?)\)?$`,
  "i",
);
const continued = /续表|[（(]续[)）]|[续接]上[表页]|\bcont(?:inued|'d|\.)/i;

export const isTableCaption = (text: string): boolean => numbered.test(text) && !mention.test(text);

/** Whether a caption says that its table carries on from an earlier page. */
export const saysContinued = (text: string): boolean => continued.test(text);

/** Parts a caption into its title and its closing statement of units, such as 单位：万元. Either may be empty. */
export function splitCaption(caption: string): { title: string; units: string } {
  const match = unit.exec(caption);
  return { title: caption.slice(0, match?.index).trim(), units: match?.[1] ?? match?.[2] ?? "" };
}

/** The reverse of `splitCaption`, which finds English units only in brackets. */
export const joinCaption = (title: string, units = ""): string =>
  [title, title && units && !hasHan(units) ? `(${units})` : units].filter(Boolean).join(" ");

export const isUnitLine = (text: string): boolean => text.length < 90 && splitCaption(text).units !== "";

/** Whether a table's row holds nothing but a statement of units. */
export const statesUnits = (row: string[]): boolean => row.filter(Boolean).length === 1 && row.some(isUnitLine);

/** A table's caption from the lines above it, in reading order: its numbered title, its units, or both. */
export function captionAmong(above: string[]): string | undefined {
  const last = above.at(-1) ?? "";
  if (isTableCaption(last)) return last;
  if (!isUnitLine(last)) return undefined;
  const title = above.at(-2) ?? "";
  return isTableCaption(title) || /^[^，。：]{2,30}表$/.test(title) ? `${title} ${last}` : last;
}

const dateLine =
  /^(?:截至)?\d{4} ?年[\d\s年月日度—–~～至-]*$|^(?:as (?:of|at)|(?:for the )?[a-z ]{0,20}(?:years?|months|quarter|period) ended) .{4,30}$/i;

/** The day or the period that a statement is drawn up for. */
export const isDateLine = (text: string): boolean => dateLine.test(text);
