import fc from "fast-check";
import { expect, test } from "vitest";
import type { Box, DraftBlock } from "@/lib/document/model";
import { continuesBlock, joinBlocks } from "@/lib/readers/layout/joining";
import { layoutPage } from "@/lib/readers/layout/page";
import { positionedPage } from "@/lib/readers/pdf/lines";
import { withPage } from "@/lib/readers/pdf/open";
import { buildPdf, flow, saveFile } from "../support/pdf";
import { readPages } from "./support";

const read = async (...spec: Parameters<typeof buildPdf>) => (await readPages(...spec)).map((page) => page.blocks);
const texts = (blocks: DraftBlock[] = []) => blocks.map((block) => block.text);
const prose = (subject: string) =>
  `${subject} rises in the hills and runs down through farms and small towns to the sea. `.repeat(4).trim();
const draft = (text: string, fullLastLine = true): DraftBlock => ({
  kind: "paragraph",
  text,
  places: [{ start: 0, end: text.length, page: 1 }],
  look: { fullLastLine },
});

test("what is read from WASM memory agrees with mupdf's own walk", async () => {
  await withPage(
    saveFile(buildPdf([{ texts: [{ text: "Agreed", x: 80, y: 200, size: 14, font: "Times-Bold" }] }])),
    1,
    (page) => {
      let [text, right] = ["", 0];
      page
        .toStructuredText("")
        .walk({ onChar: (char, _origin, _font, _size, quad) => void ([text, right] = [text + char, quad[2]]) });
      const [line] = positionedPage(page, 1).lines;
      expect(line).toMatchObject({ text, fontSize: 14, bold: true, invisible: false });
      expect(line?.box[2]).toBeCloseTo(right);
    },
  );
});

test("columns are read one after the other, under their title, whatever order they are drawn in", async () => {
  const columns = [
    ...flow(prose("The Avon"), { width: 210, y: 150 }),
    ...flow(prose("The Tay"), { x: 310, width: 210, y: 150, indent: 16 }),
  ];
  const title = { text: "Two rivers and the towns along them", x: 130, y: 110, size: 20 };
  const [blocks] = await read([{ texts: [...columns.sort((a, b) => a.y - b.y), title] }]);
  expect(texts(blocks)).toEqual([title.text, prose("The Avon"), prose("The Tay")]);
  expect(blocks?.[0]?.kind).toBe("heading");
});

test("Chinese lines join without spaces, an indent starts a paragraph, and full-width digits become plain", async () => {
  const paragraph = "河流发源于山区，流经农田和城镇，最后汇入大海。".repeat(4);
  const [blocks] = await read([{ texts: flow(`${paragraph}\n全长１２．５公里。\n${paragraph}`, { indent: 22 }) }]);
  expect(texts(blocks)).toEqual([paragraph, "全长12.5公里。", paragraph]);
});

test("running headers, page numbers and watermarks are furniture", async () => {
  const pages = await read(
    [1, 2, 3].map((number) => ({
      texts: [
        { text: "River survey", x: 72, y: 60 },
        ...flow(prose("The Avon")),
        { text: "DRAFT", x: 200, y: 500, size: 60, angle: -45 },
        { text: `- ${number} -`, x: 290, y: 800 },
      ],
    })),
  );
  expect(texts(pages[1]?.filter((block) => block.kind !== "furniture"))).toEqual([prose("The Avon")]);
  expect(pages[1]).toHaveLength(4);
});

test.each([90, 180, 270] as const)(
  "a page turned by %i degrees reads the same, with boxes as displayed",
  async (rotate) => {
    const [blocks] = await read([{ rotate, texts: flow(prose("The Avon")) }]);
    expect(texts(blocks)).toEqual([prose("The Avon")]);
    const [left, top] = blocks![0]!.places[0]!.box!;
    expect({ 90: left, 180: top, 270: 842 - left }[rotate]).toBeGreaterThan(730);
  },
);

test("overprinted text is read once, as bold", async () => {
  const [blocks] = await read([{ texts: [0, 0.3].map((shift) => ({ text: "Summary", x: 72 + shift, y: 200 })) }]);
  expect(blocks).toMatchObject([{ text: "Summary", look: { bold: true } }]);
});

test("the outline declares a heading", async () => {
  const [blocks] = await read([`Sources\n${prose("The Avon")}`], { outline: [{ title: "Sources", page: 1 }] });
  expect(blocks?.[0]).toMatchObject({ kind: "heading", level: 1, look: { declared: true } });
});

test("lists, code, contents lines, vector figures and captions are told apart", async () => {
  const [blocks] = await read([
    {
      texts: [
        ...flow(prose("The Avon")),
        { text: "- a bridge", x: 72, y: 200 },
        { text: "flow = 3", x: 72, y: 240, font: "Courier" },
        { text: "Sources ........ 12", x: 72, y: 280 },
        { text: "Figure 1: Flow by month", x: 72, y: 440 },
      ],
      strokes: [0, 1, 2, 3, 4, 5].map((step): Box => [80 + 30 * step, 320, 110 + 30 * step, 410]),
    },
  ]);
  expect(blocks?.map((block) => block.kind)).toEqual(["paragraph", "list", "code", "contents", "figure", "caption"]);
});

test("a broken word closes up across pages, and a compound keeps its hyphen", () => {
  expect(continuesBlock(draft("a long tribu-"), draft("tary"))).toBe(true);
  expect(continuesBlock(draft("It ends.", false), draft("Another begins."))).toBe(false);
  expect(joinBlocks(draft("a tribu-"), draft("tary")).text).toBe("a tributary");
  expect(joinBlocks(draft("a self-"), draft("made dam")).text).toBe("a self-made dam");
});

test("layout keeps every word exactly once, wherever the lines lie", () => {
  const place = fc.tuple(
    fc.nat(450),
    fc.nat(800),
    fc.integer({ min: 20, max: 300 }),
    fc.constantFrom(8, 10, 16),
    fc.constantFrom(0, 0, 0, 90),
  );
  fc.assert(
    fc.property(fc.array(place, { maxLength: 40 }), (places) => {
      const lines = places.map(([x, y, width, fontSize, angle], index) => ({
        angle,
        text: `w${index}x`,
        fontSize,
        box: [x, y, x + width, y + fontSize] as Box,
      }));
      const { blocks } = layoutPage({ number: 1, width: 595, height: 842, lines, images: [], rules: () => [] });
      expect((texts(blocks).join(" ").match(/w\d+x/g) ?? []).sort()).toEqual(lines.map((line) => line.text).sort());
    }),
  );
});

test("a ticked box keeps its tick", async () => {
  expect(texts((await read(["√适用 □不适用"]))[0])).toEqual(["√适用 □不适用"]);
});

test("a drop cap goes back to its word", async () => {
  const lines = flow(prose("he Avon"), { y: 200 }).map((line, index) => ({ ...line, x: index < 2 ? 92 : 72 }));
  const [blocks] = await read([{ texts: [{ text: "T", x: 72, y: 215, size: 30 }, ...lines] }]);
  expect(texts(blocks)).toEqual([`T${prose("he Avon")}`]);
});
