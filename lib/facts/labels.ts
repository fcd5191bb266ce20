import { scale } from "@/lib/tables/captions";
import { findDates } from "@/lib/text/dates";
import { tagEnglish } from "@/lib/text/words";

const chineseCaption =
  /^(?:[附续]?[表图]|附[件录]) ?[A-Z]?[\d一二三四五六七八九十][\d.\-–]{0,8}(?:[ :：、][^，。；%]{0,40})?$/;
const englishCaption = /^(?:Table|Figure|Fig\.|Exhibit|Appendix) [A-Z]?[\d.\-–]{1,8}(?::? (\p{Lu}[^,;%]{0,100}))?$/u;

/** A numbered title that states nothing. One that ends in a colon may open a list. */
function isBareCaption(text: string): boolean {
  if (/[:：]$/.test(text)) return false;
  const english = englishCaption.exec(text);
  if (!english) return chineseCaption.test(text);
  return !tagEnglish(english[1] ?? "").some(({ tag }) => tag === "VERB" || tag === "AUX");
}

const isClosing = (text: string) =>
  /^(?:特此(?:通知|通告|公告|函告|函复|报告|说明)|此致|敬礼|[（(]?(?:以下|本页)无正文[^）)]{0,40}[）)]?)[。！!]?$/.test(
    text,
  );

const greeting = /^(?:(?:尊敬|亲爱|敬爱)的[^。]{1,40}[:：]|(?:Dear [^:]{1,60}|To whom it may concern)[:,])$/i;
const addressee =
  /(?:[省市县区局厅委办部院处室科校会们]|单位|部门|政府|机构|机关|公司|企业|银行|中心|同志|代表|委员|股东|来宾|同事|先生|女士)[)）]?$/;
const predicate = /下列|如下|以下|下述|包括|应当|必须|不得|可以|负责|[是为]|(?<![主重])要|设有|下设/;

/** Whom a letter or notice is for. A single name above a list is that list's subject instead. */
export function isSalutation(text: string, aboveList: boolean): boolean {
  if (greeting.test(text)) return true;
  if (!/[:：]$/.test(text) || predicate.test(text) || (aboveList && !text.includes("各"))) return false;
  return text
    .slice(0, -1)
    .split(/[，,]/)
    .every(
      (name) => addressee.test(name) && (name.includes("各") || (name.length <= 20 && !/[的在对向由]/.test(name))),
    );
}

const unit =
  "(?:人民币|港币|[千百万亿美港欧日]{0,3}元|[万亿]?(?:股|吨|人|户|个|件|台|份|亩|公顷|平方米|千瓦时)|[%％a-zA-Z]{1,4})";
const unitLine = new RegExp(
  `^[（(]?(?:(?:金额|数量|货币)?(?:单位|币种) ?[:：] ?(?:${unit}[ 、，,/；;]{0,2}){1,4}){1,3}[)）]?$`,
);
const scaleLine = new RegExp(`^\\(?${scale}[a-z ,$-]{0,60}\\)?$`, "i");
const blankFields = /^(?:[^:：_]{1,20}[:：] ?_{2,})+$/;
const sourceLine = /^[（(]?(?:(?:数据|资料|图片)?来源|Sources?) ?[:：][^。]{1,60}$/;
const applicability = /^不?适用$/;
const titleEnd =
  /(?:情况|说明|报告|列示|披露|明细|清单|一览|概况|(?:财务|会计|统计|经营|主要)(?:数据|指标)|[^代发手仪]表|[意框程构]图)(?:[（(][^（）()]{1,16}[)）])?[:：]?$/;
const states = /[，。；]|[:：].|[是为见]|应当|必须|不得|可以|包括|\d ?[%％万亿元]|^[已未无不]|[已未]|提交|发布|编制/;

function isDate(text: string): boolean {
  const [date] = findDates(text);
  return date?.start === 0 && /^[-—–~至 \d月日度]*$/.test(text.slice(date.end));
}

/** A paragraph that only names, dates or frames what is around it, such as the lines above a table. */
export function isLabel(text: string, opensItems: boolean): boolean {
  if (text.length > 120) return false;
  const isTitle =
    text.length <= 40 && titleEnd.test(text) && !states.test(text) && !(opensItems && /[:：]$/.test(text));
  return (
    isTitle ||
    [unitLine, scaleLine, sourceLine, applicability, blankFields].some((line) => line.test(text)) ||
    isDate(text) ||
    isBareCaption(text) ||
    isClosing(text)
  );
}
