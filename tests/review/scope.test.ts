import { expect, test } from "vitest";
import type { Block } from "@/lib/document/model";
import { unreadObject } from "@/lib/readers/office/pages";
import { exampleChecklists } from "@/lib/review/compliance/examples";
import { planReview } from "@/lib/review/parts";
import { type CheckName, defaultSettings } from "@/lib/review/review";
import type { Reading } from "@/lib/review/scope";
import { blocksOf } from "./support";

const on = (page: number, kind: Block["kind"], text: string, marks?: Block["marks"]): Block => ({
  ...blocksOf(text)[0]!,
  ...{ id: `${page}.${kind}`, kind, marks, places: [{ page, start: 0, end: text.length }] },
});

async function uncheckedBy(check: CheckName, blocks: Block[], reading: Reading = {}) {
  const spec = { ...defaultSettings, check, checklist: exampleChecklists("en")[0] };
  return (await planReview(spec, blocks, true, reading)).scope.unchecked.map(({ en }) => en);
}

test("each review names the text that it passes over, and its pages", async () => {
  const blocks = [
    on(1, "contents", "Terms 2"),
    on(1, "furniture", "Kiln Works"),
    on(2, "code", "the the kiln"),
    on(3, "code", "fire()"),
    on(5, "paragraph", "Call fire() first.", [{ type: "code", start: 5, end: 11 }]),
    on(6, "formula", "t = 9"),
    on(7, "figure", ""),
  ];
  const [formulas, pictures, contents, margins] = [
    "Formulas were not checked, on page 6.",
    "Text in pictures was not checked, on page 7.",
    "The table of contents was not checked, on page 1.",
    "Headers and footers were not checked, on page 1.",
  ];
  const code = (pages: string) => `Code and other preformatted text was not checked, on pages ${pages}.`;
  expect(await uncheckedBy("typos", blocks)).toEqual([code("2-3, 5"), formulas, pictures, contents, margins]);
  expect(await uncheckedBy("official", blocks)).toEqual([code("2-3"), formulas, pictures, contents]);
  expect(await uncheckedBy("compliance", blocks)).toEqual([pictures, contents, margins]);
});

test("a page that was read only in part is named, and page numbers are not", async () => {
  const blocks = [on(1, "paragraph", "Fire it."), on(1, "furniture", "Page 1 of 2"), on(2, "furniture", "第 2 页")];
  expect(await uncheckedBy("typos", blocks)).toEqual([]);
  expect(await uncheckedBy("typos", blocks, { pages: [{ number: 2, warnings: [unreadObject()] }] })).toEqual([
    "These pages hold something that could not be read, and that was not checked: 2.",
  ]);
});
