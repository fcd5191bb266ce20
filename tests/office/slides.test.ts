import { expect, test } from "vitest";
import { defaultLimits } from "@/lib/limits";
import { readSlides } from "@/lib/readers/slides/read";
import { pptxOf, relations, shape } from "../support/office";

/** The blocks of one slide, given the parts that it points to by their type. */
function blocksOf(shapes: string, parts: Record<string, string> = {}, files: Record<string, string> = {}) {
  const bytes = pptxOf([shapes], {
    "ppt/slides/_rels/0.xml.rels": relations(Object.keys(parts).map((type) => [type, type, `../${type}.xml`])),
    ...Object.fromEntries(Object.entries(parts).map(([type, xml]) => [`ppt/${type}.xml`, xml])),
    ...files,
  });
  return readSlides(bytes, { path: "", name: "a.pptx", limits: defaultLimits })[0]!.blocks;
}

const words = (text: string) => `<a:p><a:r><a:t>${text}</a:t></a:r></a:p>`;
const frame = (content: string) =>
  `<p:graphicFrame><a:graphic><a:graphicData>${content}</a:graphicData></a:graphic></p:graphicFrame>`;

test("a table keeps its merged cells and both header rows", () => {
  const cell = (text: string, merge = "") => `<a:tc ${merge}><a:txBody>${words(text)}</a:txBody></a:tc>`;
  const rows = [
    cell("Region", 'rowSpan="2"') + cell("Sales", 'gridSpan="2"') + cell("", 'hMerge="1"'),
    cell("", 'vMerge="1"') + cell("Home") + cell("Abroad"),
    cell("North") + cell("12") + cell("7"),
  ];
  expect(blocksOf(frame(`<a:tbl>${rows.map((row) => `<a:tr>${row}</a:tr>`).join("")}</a:tbl>`))).toMatchObject([
    {
      text: "Region\tSales\t\n\tHome\tAbroad\nNorth\t12\t7",
      table: {
        headerRows: 2,
        merges: [
          { row: 0, column: 0, rows: 2, columns: 1 },
          { row: 0, column: 1, rows: 1, columns: 2 },
        ],
      },
    },
  ]);
});

test.each([
  ["Market share", "Share", "Bar chart"],
  ["市场份额", "占比", "柱状图"],
])("a chart titled %s gives its title, its kind and its data as shown", (title, name, kind) => {
  const points = (...values: string[]) =>
    values.map((value, at) => `<c:pt idx="${at}"><c:v>${value}</c:v></c:pt>`).join("");
  const series = `<c:ser><c:tx>${points(name)}</c:tx><c:cat>${points("2023", "2024")}</c:cat><c:val><c:formatCode>0%</c:formatCode>${points("0.07", "0.29")}</c:val></c:ser>`;
  const chart = `<c:chartSpace><c:chart><c:title>${words(title)}</c:title><c:plotArea><c:bar3DChart>${series}</c:bar3DChart></c:plotArea></c:chart></c:chartSpace>`;
  expect(blocksOf(frame('<c:chart r:id="chart"/>'), { chart })).toMatchObject([
    { kind: "caption", text: title },
    { kind: "figure", text: kind },
    { kind: "table", text: `\t${name}\n2023\t7%\n2024\t29%`, table: { caption: title } },
  ]);
});

test("a waterfall chart, which keeps its data apart, gives them too", () => {
  const data = `<cx:data id="0"><cx:strDim><cx:lvl><cx:pt idx="0">Sales</cx:pt></cx:lvl></cx:strDim><cx:numDim><cx:lvl formatCode="0%"><cx:pt idx="0">0.4</cx:pt></cx:lvl></cx:numDim></cx:data>`;
  const series = '<cx:series><cx:tx><cx:v>Change</cx:v></cx:tx><cx:dataId val="0"/></cx:series>';
  const chart = `<cx:chartSpace><cx:chartData>${data}</cx:chartData><cx:chart>${series}</cx:chart></cx:chartSpace>`;
  expect(blocksOf(frame('<cx:chart r:id="chart"/>'), { chart })).toMatchObject([{ text: "\tChange\nSales\t40%" }]);
});

test("the speaker's notes follow the slide, without the number on their page", () => {
  const notesSlide = `<p:notes>${shape("Pause here", 0, '<p:ph type="body"/>')}${shape("1", 9, '<p:ph type="sldNum"/>')}</p:notes>`;
  expect(blocksOf(shape("Plan", 0), { notesSlide })).toMatchObject([
    { text: "Plan" },
    { kind: "footnote", text: "Pause here" },
  ]);
});

test("a comment and its reply say who wrote them and when", () => {
  const reply = `<p:replyLst><p:reply authorId="0"><p:txBody>${words("已核对")}</p:txBody></p:reply></p:replyLst>`;
  const comments = `<p:cmLst><p:cm authorId="0" created="2024-03-01T09:30:00">${reply}<p:txBody>${words("Check this")}</p:txBody></p:cm></p:cmLst>`;
  const files = { "ppt/authors.xml": '<p:authorLst><p:author id="0" name="Audit"/></p:authorLst>' };
  expect(blocksOf("", { comments }, files).map(({ text }) => text)).toEqual([
    "Comment (author: Audit, time: 2024-03-01T09:30:00): Check this",
    "批注（作者：Audit）：已核对",
  ]);
});

test("a shape with no position is read last", () => {
  const loose = `<p:sp><p:txBody>${words("loose")}</p:txBody></p:sp>`;
  expect(blocksOf(loose + shape("placed", 50)).map(({ text }) => text)).toEqual(["placed", "loose"]);
});

test("a key figure is read with its label", () =>
  expect(blocksOf(`<p:sp><p:txBody>${words("18%")}${words("同比增长")}</p:txBody></p:sp>`)).toMatchObject([
    { text: "18% 同比增长" },
  ]));
