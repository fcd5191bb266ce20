import type { DraftBlock } from "@/lib/document/model";
import { languageOf } from "@/lib/text/language";
import { plainBlock } from "./rich-text";

interface Comment {
  text: string;
  author?: string;
  /** As the file stores it, in ISO 8601. */
  time?: string;
  /** The cell that it is on. */
  cell?: string;
}

const labelled = (label: string, value = "") => (value ? [label + value] : []);

const leadIns = {
  en({ cell, author, time }: Comment) {
    const details = [...labelled("author: ", author), ...labelled("time: ", time)].join(", ");
    return `Comment${cell ? ` on ${cell}` : ""}${details && ` (${details})`}: `;
  },
  zh({ cell, author, time }: Comment) {
    const details = [...labelled("作者：", author), ...labelled("时间：", time)].join("，");
    return `${cell ? `${cell} 的` : ""}批注${details && `（${details}）`}：`;
  },
};

/** A footnote that says whose remark it is, so that it is not taken for the document's own words. */
export function commentBlocks(comment: Comment, page: number): DraftBlock[] {
  const { text, author } = comment;
  // Excel opens a note with its author's name.
  const signed = author && /^[:：]/.test(text.slice(author.length)) && text.startsWith(author);
  const remark = text
    .slice(signed ? author.length + 1 : 0)
    .replace(/\s+/g, " ")
    .trim();
  return remark ? [plainBlock("footnote", leadIns[languageOf(remark)](comment) + remark, page)] : [];
}
