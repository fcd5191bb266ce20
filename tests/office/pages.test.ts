import fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { defaultLimits } from "@/lib/limits";
import { readDocx } from "@/lib/readers/docx/read";
import { openFile } from "@/lib/readers/open";
import { docxOf, paragraph, relations, run } from "../support/office";
import { saveFile } from "../support/pdf";

const read = (...parts: Parameters<typeof docxOf>) =>
  readDocx(docxOf(...parts), { path: "", name: "a.docx", limits: defaultLimits });
const codesOf = (pages: ReturnType<typeof read>) =>
  pages.map(({ warnings }) => warnings.map(({ code }) => code).join());
const statistics = (pages: number, characters: number) => ({
  "docProps/app.xml": `<Properties><Pages>${pages}</Pages><Characters>${characters}</Characters></Properties>`,
});

/** The page of GB/T 9704: 22 lines of 28 characters. */
const official = `<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="2098" w:right="1474" w:bottom="1984" w:left="1588"/><w:docGrid w:type="linesAndChars" w:linePitch="579" w:charSpace="-849"/></w:sectPr>`;
const styles = '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="32"/></w:rPr></w:rPrDefault></w:docDefaults>';
const lines = (count: number) => paragraph("文".repeat(28)).repeat(count) + official;
const rendered = "<w:r><w:lastRenderedPageBreak/></w:r>";

test("text that records no pages is measured against its paper, and every page says so", () => {
  const pages = read(lines(50), { styles });
  expect(pages.map(({ blocks }) => blocks.length)).toEqual([22, 22, 6]);
  expect(codesOf(pages)).toEqual(Array(3).fill("estimated_pages"));
});

test("a paragraph that runs over a page is placed on both", () => {
  const [first] = read(paragraph("文".repeat(28 * 30)) + official, { styles });
  expect(first?.blocks[0]?.places).toEqual([
    { start: 0, end: 28 * 22, page: 1 },
    { start: 28 * 22, end: 28 * 30, page: 2 },
  ]);
});

test("the rows of a long table are placed on their pages", () => {
  const row = `<w:tr><w:tc>${paragraph("甲")}</w:tc><w:tc>${paragraph("1")}</w:tc></w:tr>`;
  const [first] = read(`<w:tbl>${row.repeat(30)}</w:tbl>${official}`, { styles });
  expect(first?.blocks[0]?.places.map(({ page }) => page).join("")).toBe("1".repeat(21) + "2".repeat(9));
});

test("the stored page count corrects the estimate, unless it is a template's", () => {
  expect(read(lines(220), { styles }, statistics(11, 220 * 28))).toHaveLength(11);
  expect(read(lines(220), { styles }, statistics(11, 40))).toHaveLength(10);
});

test("pages that all end at forced breaks are no estimate", () =>
  expect(codesOf(read(paragraph("a") + paragraph("b", "<w:pageBreakBefore/>")))).toEqual(["", ""]));

test("Word's own breaks are exact only while they agree with its count", () => {
  const body = paragraph("text") + `<w:p>${rendered}${run("text")}</w:p>`.repeat(9);
  expect(codesOf(read(body, {}, statistics(10, 40)))).toEqual(Array(10).fill(""));
  expect(codesOf(read(body, {}, statistics(12, 40)))).toEqual(Array(10).fill("estimated_pages"));
});

test("a break that Word repeats in a cut row, and in the row after it, counts once", () => {
  const row = (first: string) => `<w:tr><w:tc><w:p>${first}</w:p></w:tc><w:tc>${paragraph("x")}</w:tc></w:tr>`;
  expect(
    read(`<w:tbl>${row(run("a") + rendered + run("b") + rendered + run("c"))}${row(rendered + run("d"))}</w:tbl>`),
  ).toHaveLength(2);
});

test("whatever the spacing, places cover the text in page order", () =>
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.integer({ min: 1, max: 3000 }), fc.integer({ min: -999, max: 9999 })), {
        minLength: 1,
        maxLength: 12,
      }),
      (items) => {
        const body = items.map(([length, size]) =>
          paragraph("文".repeat(length), `<w:spacing w:line="${size}" w:before="${size}"/><w:ind w:left="${size}"/>`),
        );
        const places = read(body.join("")).flatMap(({ blocks }) => blocks.flatMap((block) => block.places));
        expect(places.reduce((sum, { start, end }) => sum + end - start, 0)).toBe(
          items.reduce((sum, [length]) => sum + length, 0),
        );
        expect(places.map(({ page }) => page)).toEqual(places.map(({ page }) => page).sort((a, b) => a - b));
      },
    ),
  ));

test("a page range selects estimated pages", async () => {
  const opened = await openFile(saveFile(docxOf(lines(50), { styles })), "3");
  expect(opened).toMatchObject({ readings: [{ number: 3, blocks: { length: 6 } }] });
});

test("a file of pasted scans opens as pictures, and a scan among text is warned of", async () => {
  const scan = await sharp({ create: { width: 60, height: 80, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  const picture = (id: string) =>
    `<w:p><w:r><w:drawing><wp:inline><wp:extent cx="5000000" cy="8000000"/><a:blip r:embed="${id}"/></wp:inline></w:drawing></w:r></w:p>`;
  const files = {
    "word/_rels/document.xml.rels": relations([
      ["a", "image", "a.png"],
      ["b", "image", "b.png"],
    ]),
    "word/a.png": scan,
    "word/b.png": scan,
  };
  expect(await openFile(saveFile(docxOf(picture("a") + picture("b"), {}, files)))).toMatchObject({
    format: "image",
    numbers: [1, 2],
  });
  expect(codesOf(read(paragraph("Annex") + picture("a"), {}, files))[0]).toContain("unread_scan");
});
