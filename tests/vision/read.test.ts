import { expect, test } from "vitest";
import { pageImage, surveyPages } from "@/lib/readers/pdf";
import { readWithVision } from "@/lib/readers/vision";
import { describeFigure } from "@/lib/readers/vision/describe";
import { connect } from "@/tests/models/support";
import type { Scripted } from "@/tests/support/model-server";
import { buildPdf, saveFile } from "@/tests/support/pdf";

const sentence = "The tenant pays 1200 dollars on the first day of each month.";
const file = saveFile(buildPdf([{ width: 612, height: 792, texts: [{ text: sentence, x: 72, y: 292 }] }]));

async function read(name: string, replies: Scripted[]) {
  const { model, server } = await connect({ models: [name], reply: ({ index }) => replies[index] ?? replies.at(-1)! });
  return { page: await readWithVision(file, await surveyPages(file), 1, { model }), requests: server.requests };
}

test("the first olmOCR gets anchor text and a 1024 px page, and a broken reply is asked for again", async () => {
  const { page, requests } = await read("olmOCR-7B-0225-preview", ["{", JSON.stringify({ natural_text: sentence })]);
  expect(page).toMatchObject({ reader: "vision", blocks: [{ text: sentence }] });
  expect(requests[0]!.text).toMatch(/RAW_TEXT_START\nPage dimensions: 612.0x792.0\n\[72x\d+\]The tenant/);
  expect(requests[0]!.images[0]!.readUInt32BE(20)).toBe(1024);
});

test("a page that the model finds on its side is turned and sent again", async () => {
  const matter = (valid: string) => `---\nis_rotation_valid: ${valid}\nrotation_correction: 90\n---\n${sentence}`;
  const { page, requests } = await read("olmOCR-2-7B-1025", [matter("False"), matter("True")]);
  expect(page.reader).toBe("vision");
  expect(requests.map(({ images }) => images[0]!.readUInt32BE(16))).toEqual([995, 1288]);
});

test("a model that always loops leaves the page to the text layer, with a warning", async () => {
  const { page } = await read("qwen-vl", [{ text: "and so on, ", fault: "loop" }]);
  expect(page).toMatchObject({
    reader: "text-layer",
    blocks: [{ text: sentence }],
    warnings: [{ code: "vision_failed" }],
  });
  expect(page.warnings[0]!.en).toContain("repeating");
});

test.each([
  ["a changed number", sentence.replace("1200", "1700")],
  ["a changed name", sentence.replace("tenant", "tennant")],
  ["dropped words", sentence.replace("on the first ", "")],
  ["an invented passage", `${sentence}\n\nNo pets of any kind are allowed here.`],
])("%s is repaired from the text layer, and the page says so", async (_, reply) => {
  const { page } = await read("qwen-vl", [reply]);
  expect(page).toMatchObject({ blocks: [{ text: sentence }], warnings: [{ code: "vision_repaired" }] });
  expect(page.blocks[0]!.places[0]!.box![0]).toBeCloseTo(72, 0);
});

test("a page that overflows the context is sent smaller", async () => {
  const { model, server } = await connect({ dialect: "sglang", contextLength: 1500, reply: () => sentence });
  expect((await readWithVision(file, await surveyPages(file), 1, { model })).reader).toBe("vision");
  expect(server.requests.map(({ images }) => images[0]!.readUInt32BE(20))).toEqual([1540, 1232, 986]);
});

test("a blank page is a success, but no text for a page that has some is not", async () => {
  const blank = saveFile(buildPdf([{}]));
  const { model } = await connect({ models: ["olmOCR-7B-0225-preview"], reply: () => '{"natural_text": null}' });
  const page = await readWithVision(blank, await surveyPages(blank), 1, { model });
  expect(page).toMatchObject({ reader: "vision", blocks: [], warnings: [] });
  expect((await readWithVision(file, await surveyPages(file), 1, { model })).reader).toBe("text-layer");
});

test("an empty reply for a page of labels is not asked for again", async () => {
  const texts = ["Depth", "Gamma ray", "100"].map((text, at) => ({ text, x: 72, y: 200 + 60 * at }));
  const chart = saveFile(buildPdf([{ texts }]));
  const { model, server } = await connect({
    models: ["olmOCR-7B-0225-preview"],
    reply: () => '{"natural_text": null}',
  });
  const page = await readWithVision(chart, await surveyPages(chart), 1, { model });
  expect(page.blocks.map(({ text }) => text)).toContain("Gamma ray");
  expect(server.requests).toHaveLength(1);
});

test("a figure is described in the reader's language", async () => {
  const { model, server } = await connect({ reply: () => " 一张\n折线图。" });
  const png = await pageImage(file, 1, { longestSide: 200 });
  expect(await describeFigure(png, { model, language: "zh" })).toBe("一张 折线图。");
  expect(server.requests[0]!.text).toMatch(/\p{sc=Han}/u);
});
