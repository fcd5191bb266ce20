import createParser from "markdown-it";
import type { DraftBlock } from "@/lib/document/model";
import { defaultLimits, type Limits } from "@/lib/limits";
import { elementBlocks } from "@/lib/readers/html/blocks";
import { blockTags, parseHtml, tagSet } from "@/lib/readers/html/tree";
import { markMathInHtml, mathPlugin } from "./math";

const inlineTags = tagSet(
  "a abbr b big br cite code col colgroup del em font i img ins kbd mark picture s samp small source span strike " +
    "strong sub sup tbody tfoot thead tt u var",
);

// The HTML parser refuses deep nesting with an error, where this one would drop the text.
const parser = createParser({ html: true, maxNesting: defaultLimits.nesting * 2 }).use(mathPlugin);
const { rules } = parser.renderer;

/** What only looks like a tag, as in `List<String>` or `x<5`, stays text. Comments, styles and scripts go. */
function keepKnownTags(html: string): string {
  if (/^\s*<(script|style)\b/i.test(html) && /<\/(?:script|style)>\s*$/i.test(html.slice(-40))) return "";
  const lastCommentEnd = html.lastIndexOf("-->");
  return html.replace(/<(?:!--|\/?([a-z][a-z\d]*)(?=[\s/>]))?/gi, (opening, name: string | undefined, at: number) => {
    const tag = name?.toLowerCase() ?? "";
    const known = opening === "<!--" ? at < lastCommentEnd : blockTags.has(tag) || inlineTags.has(tag);
    return known ? opening : `&lt;${opening.slice(1)}`;
  });
}

rules.html_inline = (tokens, index) => keepKnownTags(tokens[index]!.content);
rules.html_block = (tokens, index) => `${markMathInHtml(keepKnownTags(tokens[index]!.content))}<p></p>`;

// Lists keep the numbers that were typed, unless they were all typed alike for the renderer to count.
rules.list_item_open = (tokens, index) => {
  const { info, markup } = tokens[index]!;
  return `<li data-after="${markup}"${Number(info) > 1 ? ` value="${info}"` : ""}>`;
};

// Chinese is often typed with a line for each paragraph and no blank line between them.
rules.softbreak = (tokens, index) => {
  const [before, after] = [tokens[index - 1]?.content ?? "", tokens[index + 1]?.content ?? ""];
  const numbered = /^(?:第\S{1,9}[编編章节節条條]\s|[（(]?[一二三四五六七八九十]{1,3}[)）、]|\u3000)/.test(after);
  return numbered || /[。：；！？][”）]?$/.test(before.slice(-2)) ? "<br><br>" : "\n";
};

// CommonMark leaves the stars of `**注意：**这是` as they are, since no space follows them.
const boldChinese =
  /\*\*(?=[^*\n]{0,200}[：。，；！？）》”】]\*\*|[（《“【])([^\s*\\`$<&[][^*\n\\`$<&[]{0,200})\*\*(?!\*)/y;
parser.inline.ruler.before("emphasis", "bold_chinese", (state, silent) => {
  boldChinese.lastIndex = state.pos;
  const match = boldChinese.exec(state.src);
  const closesEarlierStars = state.delimiters.length % 4 !== 0;
  if (!match || boldChinese.lastIndex > state.posMax || closesEarlierStars) return false;
  if (!silent) state.push("html_inline", "", 0).content = `<b>${match[1]}</b>`;
  state.pos += match[0].length;
  return true;
});

/** Reads GitHub-flavoured Markdown with math and embedded HTML. Nothing is fetched or run. */
export function markdownToBlocks(markdown: string, page: number, limits: Limits = defaultLimits): DraftBlock[] {
  return elementBlocks(parseHtml(`<body>${parser.render(markdown)}`, limits), page);
}
