import { defineNotice } from "@/lib/errors";

export const wrongLanguage = defineNotice("fact_language", () => ({
  en: "The statement is not in the language of its source.",
  zh: "这句话与原文的语言不一致。",
}));

export const notInSource = defineNotice("fact_not_in_source", () => ({
  en: "Much of this statement is not in the cited text.",
  zh: "这句话的不少内容在所引原文中找不到。",
}));

const notSaid = (code: string, en: string, zh: string) =>
  defineNotice(code, (written: string, instead?: string) => ({
    en: instead
      ? `The cited text has “${instead}” where the statement has “${written}”.`
      : `The ${en} “${written}” is not in the cited text.`,
    zh: instead ? `这句话写的是“${written}”，而所引原文此处是“${instead}”。` : `所引原文中没有${zh}“${written}”。`,
  }));

export const wrongNumber = notSaid("fact_number", "number", "数字");
export const wrongUnit = notSaid("fact_unit", "quantity", "数量");
export const wrongDate = notSaid("fact_date", "date", "日期");
export const wrongName = notSaid("fact_name", "name", "名称");
export const opposite = notSaid("fact_opposite", "word", "词语");

export const flippedNegation = defineNotice("fact_negation", (negatedIn: "fact" | "source") =>
  negatedIn === "fact"
    ? { en: "The statement denies something that the cited text does not.", zh: "这句话含有否定，而所引原文并未否定。" }
    : {
        en: "The cited text has a negation that the statement leaves out.",
        zh: "所引原文含有否定，而这句话遗漏了它。",
      },
);

export const lostCondition = defineNotice("fact_condition", (condition: string) => ({
  en: `The cited text has a condition that the statement leaves out: “${condition}”.`,
  zh: `所引原文有条件“${condition}”，而这句话遗漏了它。`,
}));
