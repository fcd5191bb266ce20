import * as mupdf from "mupdf";
import sharp from "sharp";
import { expect, test } from "vitest";
import { toMarkdown } from "@/lib/document/markdown";
import { convertFile } from "@/lib/documents/pipeline/convert";
import { readTextLayer, surveyPages } from "@/lib/readers/pdf";
import { buildPdf, type PageSpec, saveFile } from "@/tests/support/pdf";
import { bodyOf, readPage } from "./support";

interface Field {
  x: number;
  /** The baseline, from the top. */
  y: number;
  value: string | boolean;
  entries?: Record<string, unknown>;
}

function fill(spec: PageSpec, fields: Field[], typed?: string) {
  const document = mupdf.Document.openDocument(buildPdf([spec]), "application/pdf").asPDF()!;
  const widgets = fields.map(({ x, y, value, entries }, index) => {
    const state = value ? "Yes" : "Off";
    return document.addObject({
      Type: "Annot",
      Subtype: "Widget",
      T: document.newString(`field ${index}`),
      DA: document.newString("/Helv 11 Tf 0 g"),
      Rect: [x, 838 - y, x + (typeof value === "string" ? 220 : 12), 853 - y],
      ...(typeof value === "string" ? { FT: "Tx", V: document.newString(value) } : { FT: "Btn", V: state, AS: state }),
      ...entries,
    });
  });
  document.findPage(0).put("Annots", widgets);
  document.getTrailer().get("Root").put("AcroForm", { Fields: widgets });
  if (typed) {
    const note = document.loadPage(0).createAnnotation("FreeText");
    note.setRect([72, 400, 400, 420]);
    note.setContents(typed);
    note.update();
  }
  return saveFile(document.saveToBuffer("").asUint8Array().slice());
}

const textOf = async ({ path }: { path: string }) =>
  toMarkdown((await convertFile(path)).blocks).markdown.replace(/[\s|-]+/g, " ");

test("the entries of a form follow their labels", async () => {
  const rows = [
    ["Name of the company that applies:", "Northern Weirs and Sluices Limited"],
    ["Address of its registered office:", "Fourteen Lock Lane in Upper Reach"],
    ["Purpose for which water is taken:", "Cooling the kilns during the summer"],
    ["Most that is taken in any one day:", "No more than 4,500 cubic metres"],
  ] as const;
  const file = fill(
    { texts: rows.map(([text], row) => ({ text, x: 72, y: 200 + 24 * row })) },
    rows.map(([, value], row) => ({ value, x: 300, y: 200 + 24 * row })),
  );
  expect(await textOf(file)).toContain(rows.flat().join(" "));
});

test("a Chinese entry is read, and so is text that was typed onto the page", async () => {
  const file = fill(
    { texts: [{ text: "单位名称：", x: 72, y: 200 }] },
    [{ value: "青岚水务公司", x: 130, y: 200 }],
    "Received 4 May",
  );
  expect(await textOf(file)).toMatch(/单位名称： ?青岚水务公司.*Received 4 May/);
});

test("an entry is read whole, however it wraps or overflows its field", async () => {
  const value = "Takes 5 mg at night. Stopped aspirin in May 2024 after a bleed, and has had no further trouble since.";
  const file = fill({ texts: [{ text: "Notes:", x: 72, y: 200 }] }, [
    { value, x: 130, y: 200, entries: { Ff: 1 << 12 } },
  ]);
  expect((await textOf(file)).trim()).toBe(`Notes: ${value}`);
});

test("a tick box says whether it is ticked", async () => {
  const texts = ["Granted", "Refused"].map((text, at) => ({ text, x: 90 + 100 * at, y: 200 }));
  const file = fill({ texts }, [
    { value: false, x: 72, y: 200 },
    { value: true, x: 172, y: 200 },
  ]);
  expect(await textOf(file)).toContain("☐ Granted ☑ Refused");
});

test("hidden fields and passwords stay out of the text", async () => {
  const file = fill({ texts: [{ text: "Sign in here.", x: 72, y: 200 }] }, [
    { value: "hidden", x: 72, y: 240, entries: { F: 2 } },
    { value: "secret", x: 72, y: 280, entries: { Ff: 1 << 13 } },
  ]);
  expect((await textOf(file)).trim()).toBe("Sign in here.");
});

test("a scanned form still goes to OCR, however many fields were filled in over it", async () => {
  const bytes = await sharp({ create: { width: 60, height: 80, channels: 3, background: "grey" } })
    .png()
    .toBuffer();
  const fields = [1, 2, 3, 4, 5].map((row) => ({ value: `The answer to question ${row}`, x: 200, y: 200 + 30 * row }));
  const file = fill({ images: [{ bytes, box: [0, 0, 595, 842] }] }, fields);
  expect((await readTextLayer(file, await surveyPages(file), [1]))[0]?.need).toBeDefined();
});

test("tick boxes that are drawn as strokes are read, with the one that is crossed", async () => {
  const texts = [
    { text: "Fired twice?", x: 72, y: 200 },
    { text: "Yes", x: 174, y: 200 },
    { text: "No", x: 234, y: 200 },
  ];
  const operators = "160 641 10 10 re S 220 641 10 10 re S 220 641 m 230 651 l S 220 651 m 230 641 l S";
  expect(bodyOf(await readPage({ texts, operators }))).toEqual(["Fired twice? ☐ Yes ☑ No"]);
});
