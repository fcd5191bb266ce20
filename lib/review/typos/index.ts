import { defineNotice } from "@/lib/errors";
import type { Check } from "../review";
import { isProse, isTraditionalProse, notProse } from "./prose";
import { typoRules } from "./rules";
import { hasContext, packRequests } from "./sentences";

const noModel = defineNotice("typos_need_model", () => ({
  en: "Wrong, missing and extra characters that only the context reveals were not checked: that needs a language model.",
  zh: "未检查需要结合上下文才能发现的别字、漏字和多字：这项检查需要语言模型。",
}));

const traditionalText = defineNotice("typos_traditional", () => ({
  en: "Well-known wrong forms and near misses were not checked: their word lists are simplified Chinese, and the text is traditional.",
  zh: "未检查常见错词和同音别字：内置词表为简体，而本文为繁体。",
}));

export const typosCheck: Check = {
  skips: notProse,
  skipsInline: true,

  plan(blocks, { hasModel, rules }) {
    const wanted = typoRules.some(({ id, needsModel }) => needsModel && !rules.off.includes(id));
    const asked = wanted && hasModel ? blocks.filter((block) => isProse(block) && hasContext(block.text)) : [];
    const parts = packRequests(asked).map((some) => ({ blockIds: some.map(({ id }) => id), needsModel: true }));
    const unchecked = [
      ...(wanted && !hasModel ? [noModel()] : []),
      ...(isTraditionalProse(blocks) ? [traditionalText()] : []),
    ];
    return { parts: [{ needsModel: false }, ...parts], unchecked };
  },

  async run(_part, input) {
    const findings = input.model
      ? await (await import("./by-model")).checkByModel(input.model, input)
      : await (await import("./by-rule")).checkByRule(input.blocks, input);
    return { findings, unchecked: [] };
  },
};
