import { parseChineseNumber } from "@/lib/text/numerals";
import { countPattern, findAll, type Hit, type TextStretch, textAfter, textBefore } from "../lines";
import { type Stated, stepOf } from "./steps";

const monthsPattern = `(?<length>半年|一年半|(?<count>${countPattern}) ?(?<unit>个月|年)(?![\\d半]))`;

function monthsOf({ groups: { length, count, unit } }: Pick<Hit, "groups">): number {
  if (!count) return length === "半年" ? 6 : 18;
  return (parseChineseNumber(count) ?? 0) * (unit === "年" ? 12 : 1);
}

/** The length that words such as 一年 or 六个月 state. */
export function monthsIn(text: string): number | undefined {
  const groups = new RegExp(monthsPattern).exec(text)?.groups;
  return groups && monthsOf({ groups });
}

const listedNames = "(?:[一-鿿×·]{2,4}[、和与]){1,3}[一-鿿×·]{2,4}?";
const sponsorsPattern = new RegExp(
  [
    // A label and its list, which in a form may go on in the next cell.
    "介绍人(?:姓名|[一二12])?(?:[：:\\t]|分?别?[为是由])\\s*(?<after>(?:[^。；\\t]|(?<=[）)])；(?=[一-鿿]{2,4}[（(])){1,90})(?<cell>\\t[一-鿿]{1,3}(?:同志)?(?=\\t|$))?",
    `介绍人(?<named>${listedNames}(?=同志|[均都])|${countPattern}[名位人](?=[：:，]))`,
    `(?:由|确定|指定|(?<=^|，)(?=${listedNames}.{0,8}(?:担任|作|做)))(?<before>[^。；，]{1,60}?)(?:(?:担任|作为?|做|为)[^。，]{0,8}介绍人|介绍入党)`,
  ].join("|"),
);

/** The names in a list of sponsors, or their number where it is stated. Nothing, unless every entry reads as a name. */
function sponsorsIn({ groups: { after, named, before, cell = "" } }: Hit): Pick<Stated, "value" | "names"> | undefined {
  const list = (after ?? named ?? before!).replace(/[（(][^）)]*[）)]/g, "").split(/，(?=[^，]{5}|[均都系是为])/)[0]!;
  const said = new RegExp(`(${countPattern})[名位人]`).exec(list);
  // A name of two characters is often spaced out to the width of three.
  const names = (list.replace(said?.[0] ?? "", " ") + cell)
    .replace(/(?<![一-鿿])([一-鿿])\s+(?=[一-鿿](?![一-鿿]))/g, "$1")
    // What leads up to 党员 before a name says which member this is, and is no name itself.
    .replace(/[^、，；,\s和与及]*党员(?!同志|担任)(?=[一-鿿×]{2})/g, " ")
    .replace(/(?:本?支部|均[为是系])?(?:中共)?(?:正式|预备)?党员|同志|担任$/g, " ")
    .split(/[、，；,\s]|(?<=\S\S|\s)[和与及](?=\S)/)
    .filter(Boolean);
  const areNames =
    names.length > 0 &&
    names.every(
      (name) =>
        /^(?:[一-鿿×]{1,4}|[一-鿿]{2,7}·[一-鿿·]{2,9})$/.test(name) && !/同意|我|签|无|姓名|意见|职务/.test(name),
    );
  const value = said && (parseChineseNumber(said[1]!) ?? 0);
  if (value !== null) return { value, names: areNames && names.length <= value ? names : undefined };
  return areNames ? { value: names.length, names } : undefined;
}

function readSponsors(sentence: TextStretch): Stated[] {
  return findAll([sentence], sponsorsPattern).flatMap((at) => {
    const sponsors = sponsorsIn(at);
    if (!sponsors) return [];
    // One name is the whole list only if nothing hints at a second, as 第一介绍人 or a list that goes on does.
    const mayGoOn =
      /第[一二]|介绍人[一二12]|之一|另/.test(textBefore(at, 4) + at.text) ||
      /[；，]/.test(at.text.replace(/[（(][^）)]*[）)]/g, "") + textAfter(at, 1));
    return { fact: "sponsors", ...sponsors, doubtful: (sponsors.value === 1 && mayGoOn) || undefined, at };
  });
}

const onProbation =
  /(?<![接吸]收[^，]{0,12}|[成展准转]为(?:中共|一名)?|(?:同意|批准|发展)[^，]{0,12})预备党员|预备期(?:尚?未满|内|中)|[尚仍还]在预备期|尚?未转正/;

/** Anyone who is said to be on probation. `about` has the words that say who, since the sponsors may be named elsewhere. */
const readProbationers = (sentence: TextStretch): Stated[] =>
  findAll([sentence], /[^；]+/).flatMap((part) =>
    findAll([part], onProbation).flatMap((hit): Stated[] => {
      if (/不[得能是]|均?非|须|应当/.test(textBefore(hit, 12) + textAfter(hit, 4))) return [];
      const doubtful = /(?<!未)转正|转为正式/.test(textAfter(hit, 40)) || undefined;
      return [
        { fact: "probationary-sponsor", value: 1, about: textBefore(hit, 40) + textAfter(hit, 4), doubtful, at: part },
      ];
    }),
  );

export function readStated(sentence: TextStretch): Stated[] {
  const facts = [...readSponsors(sentence), ...readProbationers(sentence)];
  const add = (
    fact: Stated["fact"],
    pattern: string,
    valueOf = (hit: Hit) => parseChineseNumber(hit.groups.count!) ?? 0,
  ) => {
    for (const hit of findAll([sentence], new RegExp(pattern)))
      // A limit that the text quotes from the rules is not what happened.
      if (
        !/少于|超过|至少|不得|不能|可以|最[多长]|每[天日]|其中|第$/.test(textBefore(hit, 6) + hit.text) &&
        !/^以[上内]/.test(textAfter(hit, 2))
      )
        facts.push({ fact, value: valueOf(hit), at: hit });
  };
  if (
    /培训/.test(sentence.text) &&
    stepOf(sentence.text.split("，").find((clause) => /培训/.test(clause))!) === "course"
  ) {
    add("hours", `(?<count>${countPattern}) ?个?[学课]时`);
    add("course-days", `(?<!第)(?<count>${countPattern}) ?天(?!半)`);
  }
  if (/公示/.test(sentence.text) && !/转正|积极分子公示/.test(sentence.text))
    add("notice-days", `(?<count>${countPattern}) ?个工作日`);
  add("probation-months", `(?<!延长[^，。]{0,10})预备期[为是：:]?${monthsPattern}(?<!\\d{4} ?年)`, monthsOf);
  add("extension-months", `(?:延长[^，。]{0,10}预备期|预备期延长)[为了：:]?${monthsPattern}(?<!\\d{4} ?年)`, monthsOf);
  add("extended-again", "(?:再次|第二次|再|又)延长[^，。]{0,10}预备期|预备期再次?延长", () => 1);
  return facts;
}
