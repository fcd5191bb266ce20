import fc from "fast-check";
import { expect, it } from "vitest";
import { blockMarkdown, toMarkdown } from "@/lib/document/markdown";
import type { Block, DraftBlock, Mark, TableShape } from "@/lib/document/model";
import { gridOf, rowSpansOf, tableBlock } from "@/lib/document/table";
import { markdownToBlocks } from "@/lib/readers/markdown/blocks";
import { plainBlock } from "@/lib/readers/office/rich-text";

const identify = (drafts: DraftBlock[]): Block[] =>
  drafts.map((draft, at) => ({
    ...draft,
    id: `1.${at}`,
    revision: 0,
    reader: "native",
    confidence: 1,
    sectionId: "start",
  }));
const paragraph = (text: string, marks?: Mark[]) => ({ ...plainBlock("paragraph", text, 1), marks });
const table = (grid: string[][], shape: Partial<TableShape> = {}) =>
  tableBlock(grid, { headerRows: 1, merges: [], ...shape }, () => ({ page: 1 }));

it("leaves ordinary text as it is", () => {
  const text = "A snake_case name costs $5 [1] (3 * 4 < 15 & rising), see C:\\Users #2 | 1~2个月!";
  expect(blockMarkdown(paragraph(text))).toBe(text);
});

it("writes no tag and no unsafe link from a document's text", () => {
  const link = (href: string) => blockMarkdown(paragraph("here", [{ type: "link", start: 0, end: 4, href }]));
  expect(link("javascript:go()")).toBe("here");
  expect(link("https://example.com/a b(c)")).toBe("[here](https://example.com/a%20b%28c%29)");
  expect(blockMarkdown(paragraph("<b>x</b> [a](b)"))).toBe("\\<b>x\\</b> [a\\](b)");
});

it("writes what it reads", () => {
  const markdown = [
    "# Title",
    "Some **bold**, *slanted*, `code`, $x_1$ and [a link](https://example.com/).",
    "- one\n  - deeper\n- two",
    "```ts\nlet a = 1;\n```",
    "3. third\n4. fourth",
    "$$\na^2\n$$",
    "| a | b |\n| --- | --- |\n| 1 \\| 2 | $y$ |",
    '<table>\n<tr><th colspan="2">A &amp; B</th></tr>\n<tr><td>$z$</td><td>2</td></tr>\n</table>\n',
  ].join("\n\n");
  expect(toMarkdown(identify(markdownToBlocks(markdown, 1))).markdown).toBe(markdown);
});

it("joins the parts of a table past furniture and footnotes, and locates a row", () => {
  const last = table(
    [
      ["地区", "收入"],
      ["南区", ""],
    ],
    { continues: true },
  );
  const between = [plainBlock("footnote", "注", 1), plainBlock("furniture", "2", 1)];
  const { markdown, locate } = toMarkdown(
    identify([
      table([
        ["地区", "收入"],
        ["北区", "1"],
      ]),
      ...between,
      last,
    ]),
  );
  expect(markdown).toBe("| 地区 | 收入 |\n| --- | --- |\n| 北区 | 1 |\n| 南区 |  |\n\n注\n");
  const { start, end } = locate("1.3", rowSpansOf(last)[1]!);
  expect(markdown.slice(start, end)).toBe("| 南区 |  |");
});

it("shows a figure where it has an address", () => {
  const { markdown } = toMarkdown(identify([plainBlock("figure", "A [chart]", 1)]), {
    imageUrl: () => "images/1 a.png",
  });
  expect(markdownToBlocks(markdown, 1)).toMatchObject([{ kind: "figure", text: "A [chart]" }]);
});

const signs = [
  ..."\\*_`[]()<>&$~|!#+-=:.1a字，",
  "**",
  "$$",
  "<b>",
  "&amp;",
  "1. ",
  "- ",
  "# ",
  "---",
  " x ",
  "<a@b.c>",
  "\\(",
  "\\)",
  "\\[",
  "\\]",
  "：**",
];
const textOf = (...more: string[]) =>
  fc
    .array(fc.constantFrom(...signs, ...more), { minLength: 1, maxLength: 8 })
    .map((pieces) =>
      pieces
        .join("")
        .replace(/ +/g, " ")
        .replace(/\s*\n\s*/g, "\n")
        .trim(),
    )
    .filter(Boolean);

it("reads any text back as the same text", () => {
  const kinds = fc.constantFrom<Partial<DraftBlock>>({}, { kind: "list", bullet: true, level: 1 }, { kind: "code" });
  const blocks = fc.oneof(
    fc.tuple(textOf("\n"), kinds).map(([text, kind]) => ({ ...plainBlock("paragraph", text, 1), ...kind })),
    textOf().map((text) => ({ ...plainBlock("heading", text, 1), level: 2 })),
  );
  fc.assert(
    fc.property(blocks, (block) => void expect(markdownToBlocks(blockMarkdown(block), 1)).toEqual([block])),
    { numRuns: 3000 },
  );
});

it("keeps the text under any marks", () => {
  const type = fc.constantFrom("strong", "emphasis", "code", "link", undefined);
  fc.assert(
    fc.property(fc.array(fc.tuple(textOf(), type), { minLength: 1, maxLength: 4 }), (pieces) => {
      let end = 0;
      const marks = pieces.flatMap(([text, type]) => {
        end += text.length;
        return type ? { type, start: end - text.length, end, href: "https://example.com/" } : [];
      });
      const text = pieces.map(([piece]) => piece).join("");
      expect(markdownToBlocks(blockMarkdown(paragraph(text, marks)), 1).map((block) => block.text)).toEqual([text]);
    }),
    { numRuns: 2000 },
  );
});

it("reads any table back as the same cells", () => {
  const grids = fc.array(fc.array(textOf(), { minLength: 2, maxLength: 2 }), { minLength: 3, maxLength: 4 });
  fc.assert(
    fc.property(grids, fc.nat(2), (grid, headerRows) => {
      const [read] = markdownToBlocks(blockMarkdown(table(grid, { headerRows })), 1);
      expect([gridOf(read!), read?.table?.headerRows]).toEqual([grid, headerRows]);
    }),
    { numRuns: 300 },
  );
});

it("locates a span of text in the Markdown, whatever was escaped before it", () => {
  fc.assert(
    fc.property(textOf("\n"), textOf(), (before, after) => {
      const quote = "the quote";
      const { markdown, locate } = toMarkdown(identify([paragraph(after), paragraph(`${before} ${quote} ${after}`)]));
      const { start, end } = locate("1.1", { start: before.length + 1, end: before.length + 1 + quote.length });
      expect(markdown.slice(start, end)).toBe(quote);
    }),
  );
});
