import { isUnitLine } from "./captions";
import { splitLabelled } from "./forms";

/** A label and its value in one cell. A statement's own lines have a colon too. */
export const isLabelled = (text: string): boolean =>
  splitLabelled(text) !== undefined && !/^(?:其中|of which|less|add)/i.test(text);

/** Whether a row's filled cells, such as `编制单位：… | 2024年12月31日 | 单位：元`, say something of the whole table. */
export function describesTable(texts: string[], width: number): boolean {
  if (texts.length === 0 || texts.length >= width) return false;
  const others = texts.filter((text, at) => !isLabelled(text) && !/[:：]$/.test(texts[at - 1] ?? ""));
  // Units can also stand in the corner of the header.
  const spare = others.length === texts.length || isUnitLine(texts[0]!) ? 0 : 1;
  return (isLabelled(texts[0]!) || isUnitLine(texts.at(-1)!)) && others.length <= spare;
}

/** Whether a row inside a table's frame stands above its header: the units, or a line that describes it. */
export const isPreamble = (row: string[]): boolean => {
  const texts = row.filter(Boolean);
  return texts.length === 1 ? isUnitLine(texts[0]!) : describesTable(texts, row.length);
};
