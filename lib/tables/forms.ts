import type { Grid } from "@/lib/document/table";
import { isValue, tidyLabel, typeOfCell } from "./cells";

const fieldName =
  /(?:名称?|[简全]称|代码|编[号码]|(?<!\d)号码?|[地网住]址|日期|时间|期限?|电话|传真|[邮信]箱|邮编|人|单位|部门|类[型别]|性别|民族|年龄|年月|籍贯|学历|职[务称位]|金额|资本|范围|地点|方式|状态|版本|备注|交易所|[题科]目|标题|[教导]师|来源|专业|学院|班级|\b(?:name|date|address|phone|tel|fax|e-?mail|number|no\.|id|title|type|status|version|author|owner|website|code|location|department|age|born|founded|contact|city|country|company|amount|price))$/i;
const columnName =
  /^(?:项目|内容|说明|描述|数?值|含义|释义|定义|要求|指标|参数|结果|情况|values?|descriptions?|details?|meaning|definition|notes?|items?|fields?|results?)$/i;

const isField = (cell: string) =>
  /[:：]$/.test(cell) || fieldName.test(tidyLabel(cell).replace(/[（(][^（(]*[)）]$/, ""));

/** Words that name a field or a column, such as 姓名 or Description. */
export const isColumnName = (cell: string): boolean =>
  typeOfCell(cell) === "label" && (isField(cell) || columnName.test(tidyLabel(cell)));

const endsInColon = (cell = "") => /\p{L}.{0,3}[:：]$/u.test(cell.slice(-8));

/** A cell that holds both a label and its value, such as 制表人：张三, as the two. */
export const splitLabelled = (cell: string): [label: string, value: string] | undefined => {
  const [, label, value] = /^(\p{L}[^:：，。]{1,19})[:：](?!\/\/)\s*([^]*)$/u.exec(cell) ?? [];
  return label ? [label, value!] : undefined;
};

/** A form's row as labels and their values. Blank cells between them, as merges leave, are stepped over. */
export function pairsOf(row: string[]): [label: string, value: string][] {
  const filled = row.filter(Boolean);
  // Colons show which cells are labels, where a value left blank or run over from the row above would shift them.
  if (filled.some((cell, at) => at % 2 === 1 && endsInColon(cell) && cell.length < 20))
    return filled.flatMap((cell, at): [string, string][] =>
      endsInColon(cell) ? [] : [[endsInColon(filled[at - 1]) ? filled[at - 1]! : "", cell]],
    );
  const cells = filled.length % 2 === 0 || row.length % 2 === 1 ? filled : row;
  return cells.flatMap((cell, at): [string, string][] => (at % 2 === 0 ? [[cell, cells[at + 1] ?? ""]] : []));
}

/** How many fields a row names, if it opens with one and has no name where a value would be. */
export function countFields(row: string[]): number {
  const pairs = pairsOf(row);
  const isPaired = isField(pairs[0]?.[0] ?? "") && !pairs.some(([, value]) => isColumnName(value));
  return isPaired ? pairs.filter(([label]) => isField(label)).length : 0;
}

/** Whether the first two rows are plainly fields, whatever lists and boxes the form holds further down. */
function opensWithFields(rows: Grid): boolean {
  const [first = [], second = []] = rows.slice(0, 2).map((row) => pairsOf(row).filter(([, value]) => value));
  const isNamed = first.every(([label]) => isField(label));
  // A header can hold a date too, but not between words, over a row that has fields of its own.
  const isOverFields =
    first.every(([label]) => typeOfCell(label) === "label") &&
    second.some(([label]) => isField(label)) &&
    !second.flat().some((cell) => isValue(typeOfCell(cell)));
  if (first.length > 1 && first.some(([, value]) => isValue(typeOfCell(value))) && (isNamed || isOverFields))
    return true;
  const pairs = [...first, ...second];
  const fields = pairs.filter(([label]) => isField(label)).length;
  const opens = [first, second].every(([pair]) => pair && isField(pair[0]));
  return opens && fields > 2 && fields >= pairs.length * 0.6 && !pairs.some(([, value]) => isColumnName(value));
}

/** Whether the labels stand beside their values (`姓名 | 张三 | 性别 | 男`) rather than above them. */
export function isForm(grid: Grid): boolean {
  const rows = grid.slice(0, 30).filter((row) => row.filter(Boolean).length > 1);
  const [first] = rows;
  if (!first) return false;
  if (rows.every((row) => row.some((cell, at) => endsInColon(cell) && row[at + 1] && !endsInColon(row[at + 1]))))
    return true;
  if (pairsOf(first).some(([, value]) => isColumnName(value) || typeOfCell(value) === "period")) return false;
  if (opensWithFields(rows)) return true;
  if (rows.filter((row) => row.filter(Boolean).length % 2 === 0).length < rows.length * 0.7) return false;
  const labels = rows.flatMap((row) => pairsOf(row).map(([label]) => label));
  if (labels.some((label) => isValue(typeOfCell(label))) || new Set(labels).size < labels.length * 0.7) return false;
  return isField(labels[0] ?? "")
    ? labels.filter(isField).length > Math.max(1, labels.length * 0.4)
    : labels.filter(isField).length > labels.length * 0.6;
}

/** Whether a row of a form heads a list: words alone, with a name where a value would be, or figures under them. */
export function headsList(row: string[], below: string[] = []): boolean {
  const filled = row.filter(Boolean);
  if (filled.length < 3 || !filled.every((cell) => typeOfCell(cell) === "label" && !endsInColon(cell))) return false;
  const under = below.filter(Boolean);
  if (under.length < 3 || isColumnName(under[0]!)) return false;
  const underLabel = below.filter((_, at) => row[at]).some((cell, at) => at % 2 === 0 && isValue(typeOfCell(cell)));
  const endsInName =
    filled.length % 2 === 1 && isColumnName(filled.at(-1)!) && row.every((cell, at) => !cell === !below[at]);
  return (
    underLabel ||
    endsInName ||
    filled.filter((cell, at) => at % 2 === 1 && isColumnName(cell)).length * 4 >= filled.length
  );
}
