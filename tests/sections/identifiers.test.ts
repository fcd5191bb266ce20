import { expect, test } from "vitest";
import { convertFile } from "@/lib/documents/pipeline/convert";
import { docxOf, paragraph } from "@/tests/support/office";
import { buildPdf, flow, saveFile } from "@/tests/support/pdf";
import { assemble, pageOf } from "./support";

const textUnder = (heads: string[], body = "The kiln was fired.") =>
  assemble(heads.map((text, at) => pageOf([{ kind: "furniture", text }, body], at + 1)))
    .filter(({ kind, text }) => kind !== "furniture" && text !== body)
    .map(({ text }) => text);

test.each(["合同编号：2031-0457", "青政发〔2031〕12号", "Order No. 88214", "GB/T 40001—2031", "Revised 3 June 2031"])(
  "the head %s is in the text once",
  (head) => expect(textUnder([head, head, head])).toEqual([head]),
);

test.each([
  "Page 104 of 230",
  "ANNUAL REPORT 2031",
  "Downloaded 3 June 2031",
  "Download date: 3 June 2031",
  "Tel 555-0100",
])("the head %s stays out of the text", (head) => expect(textUnder([head, head])).toEqual([]));

test("a date that the heads first give far into the text stays out of it, until they give another", () => {
  const heads = ["Draft", "Draft", "Draft", "3 June 2031", "3 June 2031", "9 July 2031"];
  expect(textUnder(heads)).toEqual(["9 July 2031"]);
});

test("each document of a batch keeps its number, unless its text has it", () => {
  const heads = ["PO-4410", "PO-4410", "PO-4411"];
  expect(textUnder(heads)).toEqual(["PO-4410", "PO-4411"]);
  expect(textUnder(heads, "This replaces PO-4410.")).toEqual(["PO-4411"]);
});

test("a Word file's header gives its number", async () => {
  const section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>';
  const file = docxOf(paragraph("The kiln was fired.") + section, { header: paragraph("Ref: QL/2031/077") });
  const { blocks } = await convertFile(saveFile(file).path);
  expect(blocks.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    "paragraph Ref: QL/2031/077",
    "paragraph The kiln was fired.",
  ]);
});

test("a journal's masthead is text but no heading, and the running heads after it are neither", async () => {
  const prose = "The kiln is fired for nine hours and then left to cool with its door shut. ".repeat(6).trim();
  const headed = (...parts: string[]) => ({
    texts: [...parts.map((text, at) => ({ text, x: 72 + 190 * at, y: 45, size: 9 })), ...flow(prose)],
  });
  const later = headed("Kiln Studies", "Vol. 12", "2031");
  const file = buildPdf([headed("Vol. 12 No. 3", "Journal of Kiln Studies", "May 2031"), later, later]);
  const { blocks } = await convertFile(saveFile(file).path);
  expect(blocks.filter(({ kind, text }) => kind !== "furniture" && !text.includes(prose))).toMatchObject([
    { kind: "paragraph", text: "Vol. 12 No. 3 Journal of Kiln Studies May 2031" },
  ]);
});
