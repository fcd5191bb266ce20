import { liveGridOf, type LiveOptions } from "@/lib/document/live-text";
import type { Block } from "@/lib/document/model";
import { rowSpansOf } from "@/lib/document/table";
import { keyOf } from "@/lib/sections/titles";
import type { TableRecord } from "@/lib/tables/body";
import { isDateLine, isUnitLine, splitCaption } from "@/lib/tables/captions";
import { isAmount, isValue, tidyLabel, typeOfCell } from "@/lib/tables/cells";
import type { Field } from "@/lib/tables/fields";
import { isColumnName, splitLabelled } from "@/lib/tables/forms";
import { recordsOf } from "@/lib/tables/records";
import { grandTotal } from "@/lib/tables/totals";
import { hasHan } from "@/lib/text/language";
import { namesOrganisation } from "./document-context";
import { keyElementsOf } from "./elements";
import type { DraftFact, ElementType, KeyElement, Triple } from "./fact";
import { topicOf } from "./statements";
import { readTicks } from "./ticks";

const chinese = { is: "为", next: "；", lead: "：", join: "，", open: "（", close: "）", stop: "。" };
const english = { is: ": ", next: "; ", lead: " — ", join: ", ", open: " (", close: ")", stop: "." };
type Punctuation = typeof chinese;

/** A header that says nothing about the labels under it. */
const plainStub = /^(?:项目|科目|指标|items?|)$/i;
/** A corner that names the periods beside it, not the labels under it. */
const periodStub = /^(?:年度|年份|期间|时间|月份|季度)$/;
const fileExtension = /\.(?:txt|pdf|docx?|xlsx?|pptx?|csv|md|html?|jpe?g|png)$/i;
const serial = /^(?:序号|编号|行次|#|no\.?|index|id)$/i;
/** A mark that ties a cell to the next, where a sentence has its own. */
const openEnd = /(?<=.)[;；]$/;
const unnamedSheet = /^(?:sheet|工作表) ?\d*$/i;

const byValue: [RegExp, ElementType][] = [
  [
    /.(?:公司|集团|银行|大学|学院|医院|研究[院所]|委员会|事务所|协会|[^全布格结]局)$|\b(?:Inc|Ltd|LLC|PLC|Corp|GmbH|University|Group)\b/,
    "organisation",
  ],
  [/^[\u3400-\u9fff]{2,7}(?:省|(?<![上城超])市|自治区|县)$/, "place"],
];
const byName: [RegExp, ElementType][] = [
  [/(?:姓名|(?:负责|联系|代表|经办|申请|报告)人|作者|(?:first|last|full) ?name|^author|^employee|^person)$/i, "person"],
  [/(?:(?:公司|单位|企业|机构)名称|供应商|company|organi[sz]ation|employer|supplier)$/i, "organisation"],
  [/(?:地区|城市|省份|国家|地点|[地住]址|籍贯|\b(?:city|country|region|address|location))$/i, "place"],
];

function elementOf({ name, value, type }: Field): KeyElement[] {
  if (serial.test(name)) return [];
  // A file's name is a list of values, and its extension is none of them.
  if (fileExtension.test(value) && !/[\s/，。]/.test(value))
    return value
      .replace(fileExtension, "")
      .split(/_+/)
      .flatMap((part) =>
        typeOfCell(part) === "prose" ? [] : elementOf({ name: "", value: part, type: typeOfCell(part) }),
      );
  if (type === "prose") return keyElementsOf(value);
  if (type === "date" || type === "period") return [{ text: value, type: "date" }];
  if (isAmount(type)) return [{ text: value, type: "quantity" }];
  const known = byValue.find(([form]) => form.test(value)) ?? byName.find(([form]) => form.test(name));
  return value.length > 1 ? [{ text: value, type: known?.[1] ?? "term" }] : [];
}

function elementsOf({ fields }: TableRecord): KeyElement[] {
  const elements = new Map<string, KeyElement>();
  for (const { name, value, type } of fields) {
    if (name.length < 12 && /^(?:19|20)\d\d/.test(name)) elements.set(name, { text: name, type: "date" });
    const bare = /[:：;；]$/.test(value) ? value.replace(/[:：]$/, "").replace(openEnd, "") : value;
    for (const element of elementOf({ name, value: bare, type })) elements.set(element.text, element);
  }
  return [...elements.values()];
}

/** The field that the row is about: its first label, unless that only numbers the row. */
function subjectOf({ fields, form }: TableRecord): Field | undefined {
  if (form) return undefined;
  return fields.slice(0, 3).find(({ name, type }) => !isAmount(type) && !serial.test(name)) ?? fields[0];
}

/** A row of a glossary, such as `公司 | 指 | 某股份有限公司`, is already a sentence. */
function definitionOf({ fields }: TableRecord): Triple | undefined {
  const [subject = "", relation = "", object = ""] = fields.map(({ value }) => value);
  return fields.length === 3 && /^(?:[系是]?指|means)$/.test(relation) ? { subject, relation, object } : undefined;
}

function triplesOf(record: TableRecord, topic: string): Triple[] {
  const about = subjectOf(record);
  const subject = about?.value ?? topic;
  return record.fields
    .filter((field) => subject && field !== about && field.name && !serial.test(field.name))
    .map(({ name, value }) => ({ subject, relation: name, object: value }));
}

/** Whether the row is a label and its figures, under a corner cell that titles the labels, such as 主要会计数据. */
const isStatementLine = ([first, ...rest]: Field[], width: number) =>
  first !== undefined &&
  hasHan(first.name) &&
  !isValue(first.type) &&
  !isColumnName(first.name) &&
  width > 2 &&
  rest.length > 0 &&
  rest.every(({ type }) => isAmount(type));

/** What all the sentences of a table share. */
interface Setting {
  owner: string;
  topic: string;
  units: string;
  marks: Punctuation;
  width: number;
  /** By corner and group, which few rows change. */
  leads: Map<string, string>;
}

/** What a sentence opens with. Units are those of the figures: after a corner's or a group's label, they would read as its. */
function leadOf(corner: string, group: string | undefined, { owner, topic, units, marks }: Setting): string {
  const titles = [...new Set([owner, topic])].filter(Boolean);
  const labels = [...new Set([topic.includes(corner) ? "" : corner, group])].filter(
    (label) => label && !titles.includes(label),
  );
  const title =
    titles.length === 0 && labels.length > 0
      ? units
      : titles.join(marks.join) + (units && marks.open + units + marks.close);
  const context = [title, ...labels].filter(Boolean).join(marks.join);
  return context && context.trim().replace(/[:：]$/, "") + marks.lead;
}

function sentenceOf({ fields, group, form }: TableRecord, setting: Setting): string {
  const { marks, width, leads } = setting;
  const isLine = !form && isStatementLine(fields, width);
  const corner = isLine && !plainStub.test(fields[0]!.name) && !periodStub.test(fields[0]!.name) ? fields[0]!.name : "";
  const key = group ? `${corner}\t${group}` : corner;
  const lead = leads.get(key) ?? leads.set(key, leadOf(corner, group, setting)).get(key)!;
  const body = fields
    .map(({ name, value, type }, at) => {
      const last = at === fields.length - 1;
      if (at === 0 && !last && (isLine || plainStub.test(name) || (grandTotal.test(value) && isColumnName(name))))
        return value.replace(/[:：]$/, "") + marks.join;
      const said = (name && name + marks.is) + value.replace(openEnd, "");
      if (last || said.endsWith("。")) return said;
      return said + (type === "prose" && said.endsWith(".") ? " " : marks.next);
    })
    .join("");
  return lead + body + (/[.。!?！？]$/.test(body) ? "" : marks.stop);
}

/** A cell of options says only those that are ticked. A box with no words beside it is the value itself. */
function withTicksRead(records: TableRecord[], hasTicks: boolean): TableRecord[] {
  return records.flatMap((record) => {
    const fields = record.fields.flatMap((field): Field | [] => {
      const value = /[\p{L}\d]/u.test(field.value) ? readTicks(field.value, hasTicks) : field.value;
      return value === field.value ? field : value ? { ...field, value, type: typeOfCell(value) } : [];
    });
    // A question that was left unanswered states nothing.
    const isUnanswered = fields.length < record.fields.length && fields.length < (record.form ? 1 : 2);
    return isUnanswered ? [] : { ...record, fields };
  });
}

/** Units in the corner over a column of labels, as in 项目（万元） or "In millions", are those of the figures beside it. */
function withCornerUnitsLifted(records: TableRecord[]): { records: TableRecord[]; units: string } {
  const corner = records.find(({ form, fields }) => !form && fields.slice(1).some(({ type }) => isAmount(type)))
    ?.fields[0]!.name;
  const { title, units } = splitCaption(corner?.replace("（", "(") ?? "");
  if (!units || records.some(({ fields }) => fields.some(({ name, type }) => name === corner && isAmount(type))))
    return { records, units: "" };
  const renamed = (field: Field) => (field.name === corner ? { ...field, name: corner.slice(0, title.length) } : field);
  return { records: records.map((record) => ({ ...record, fields: record.fields.map(renamed) })), units };
}

export interface TableOptions extends LiveOptions {
  /** The document's. */
  title?: string;
}

/** Whose figures a table holds: the organisation that the nearest heading names, or else the document's title. */
function ownerOf(topic: string, path: string[], title = ""): string {
  const heading = path.findLast(namesOrganisation);
  const owner = heading ? topicOf(heading) : title;
  return namesOrganisation(topic) || keyOf(topic).includes(keyOf(owner)) ? "" : owner;
}

/** One exact fact for each body row. `path` holds the titles of the sections above, for a table without a title. */
export function tableFacts(block: Block, path: string[], options: TableOptions = {}): DraftFact[] {
  const shape = block.table ?? { headerRows: 0, merges: [] };
  const grid = liveGridOf(block, options);
  const { titles, records: written } = recordsOf(grid, shape);
  const ticked = /[☐□☑☒]/.test(block.text) ? withTicksRead(written, /[☑☒√■]/.test(block.text)) : written;
  const { records, units: cornerUnits } = withCornerUnitsLifted(ticked);
  const captions = [shape.caption ?? "", ...titles].map(splitCaption);
  // A block of signatures labels each of its cells, and is no part of the clause before it.
  const isSigned = shape.headerRows > 0 && grid.every((row) => row.every((cell) => !cell || splitLabelled(cell)));
  const section = path.findLast((title) => !isSigned && !unnamedSheet.test(title) && !isUnitLine(title)) ?? "";
  const distinct = [...new Set(captions.map(({ title }) => tidyLabel(title)))].filter(Boolean);
  const named = distinct
    .filter((title) => !distinct.some((other) => other !== title && other.endsWith(title)))
    .join(" ");
  // A line such as 编制单位：… or a date says whose table it is or of when, but not what it is about.
  const topic =
    named === "" || isDateLine(named) || /^[^\d\s]{2,6}[:：]/.test(named)
      ? `${topicOf(section) || section} ${named}`.trim()
      : named;
  const owner = ownerOf(topic, path, options.title);
  // The corner is nearer to the figures than a caption, whose units may be those of a whole page.
  const units = cornerUnits || (captions.find((caption) => caption.units)?.units ?? "");
  const spans = rowSpansOf(block);
  // The header decides, so that one Chinese name in an English list changes nothing.
  const wording = block.text.slice(0, spans[shape.headerRows - 1]?.end ?? 500);
  const marks = hasHan(/\p{L}{2}/u.test(wording) ? wording : topic + block.text.slice(0, 500)) ? chinese : english;

  const itemsColumn = records.find(
    ({ fields }) =>
      fields.length > 1 &&
      (/[项科]目$|资料$/.test(fields[0]!.name) || isStatementLine(fields, grid[0]!.length)) &&
      fields.slice(1).every(({ type }) => isAmount(type)),
  )?.fields[0]!.name;

  const setting = { owner, topic, units, marks, width: grid[0]!.length, leads: new Map() };
  return records.flatMap((record): DraftFact[] => {
    const [first] = record.fields;
    // A line of a statement that was left blank.
    if (
      record.fields.length === 1 &&
      first?.name &&
      (plainStub.test(first.name) || (first.name === itemsColumn && grid[0]!.length > 2)) &&
      !isValue(first.type) &&
      !/[.。]$/.test(first.value)
    )
      return [];
    const definition = definitionOf(record);
    const said = definition && Object.values(definition).join(hasHan(definition.relation) ? "" : " ");
    const text = sentenceOf(said ? { ...record, fields: [{ name: "", value: said, type: "prose" }] } : record, setting);
    const { start, end } = spans[record.row]!;
    return [
      {
        text,
        elements: elementsOf(record),
        engine: "table",
        sources: [{ blockId: block.id, revision: block.revision, start, end }],
        triples: definition ? [definition] : triplesOf(record, topic),
      },
    ];
  });
}
