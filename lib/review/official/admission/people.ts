import type { TextStretch } from "@/lib/review/official/lines";
import { findPersonNames } from "@/lib/text/person-names";
import { kinWords, roleWords } from "./owner";

const nameCharacter = "(?:(?!同志|同意|接收|吸收|确定|批准|关于|发展|介绍|讨论|延长|[为的了等其该将被])[一-鿿×])";
/** A name that is spelt by its sound, as Uyghur names are, has longer parts with a dot between them. */
const name = `(?:${nameCharacter}{2,7}(?:·${nameCharacter}{2,7}){1,2}|${nameCharacter}{1,4})`;
const names = `(?<names>${name}(?:同志)?(?:、${name}(?:同志)?){0,20}(?:和${name}(?:同志)?)?)`;
const forms = [
  `(?:接收|吸收|确定|批准|同意|发展|将|列)${names}(?:等.{1,3}[名位人])?(?:同志)?(?:确定|列|转|发展)?为(?:中共|中国共产党)?(?:入党积极|积极|发展对象|预备党员|正式党员)`,
  `(?:^|关于|对|与|同意|延长|讨论)了?${names}(?:等.{1,3}[名位])?同志的?(?:入党|转正|按期转|转为|发展|预备期|培养|政治审查|谈话|党员发展)`,
  `(?:^|[：:。、.）])${names}(?:同志)?[，,（(][男女][，,）)]`,
  `(?:^|[，。])${names}(?:同志于?|于)\\d{4}年[^。，]{0,24}(?:入党申请|申请入党|积极分子|发展对象|出生)`,
  `(?:^|\\s)(?:姓\\s{0,3}名|(?:入党)?申请人|发展对象|谈话对象|被谈话人|宣誓人|预备党员)(?:姓名)?[：:\\t]\\s{0,3}${names}(?=$|[\\s，。（(])`,
  `我叫${names}(?=[，。])`,
].map((form) => new RegExp(form, "g"));

const notNames =
  /^(?:[他她我本]人?|以下|下列|上述|以上|性别|职务|民族|年龄|关系|称谓|党员|确定|拟|人选|情况|同志|预备|发展|入党|对象|.{0,2}[名位人个])$|党|支部|[支团工纪]委|[大委]会|会议|组织|单位|分子|对象/;

const introducesOther = new RegExp(`(?:${kinWords.source}|${roleWords.source})[一二\\d]?[：:\\s]$`);

/** The people whose admission the text is about, as against the sponsors and secretaries that it also names. */
export function findSubjects(lines: TextStretch[]): string[] {
  const subjects = new Set<string>();
  for (const { text } of lines)
    for (const form of forms)
      for (const { groups, index } of text.matchAll(form))
        if (!introducesOther.test(text.slice(Math.max(0, index - 8), index + 1)) && !kinWords.test(groups!.names!))
          for (const person of groups!.names!.replaceAll("同志", "").split(/、|(?<=..)和(?=..)/))
            if (!notNames.test(person)) subjects.add(person);
  // A name that follows its standing, as in 发展对象张某已于…, has nothing to mark its end.
  for (const { text } of subjects.size === 0 ? lines : [])
    for (const { start, end } of /发展对象|申请人/.test(text) ? findPersonNames(text) : [])
      if (/(?:发展对象|申请人)$/.test(text.slice(0, start))) subjects.add(text.slice(start, end));
  // 研究张某 is 张某 with the word before the name.
  return [...subjects].filter((person) => person.length < 4 || !subjects.has(person.slice(2)));
}

/** The subjects that a text names, in one pass however many there are. */
export function namedIn(text: string, subjects: Set<string>): string[] {
  const found = new Set<string>();
  const lengths = [...new Set([...subjects].map(({ length }) => length))].sort((a, b) => b - a);
  for (let at = 0; at < text.length; at++) {
    const person = lengths.map((length) => text.slice(at, at + length)).find((word) => subjects.has(word));
    if (!person) continue;
    found.add(person);
    at += person.length - 1;
  }
  return [...found];
}
