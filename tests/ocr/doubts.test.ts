import { expect, test } from "vitest";
import { toReading } from "@/lib/readers/ocr/reading";
import { lattice, lineAt, setRows } from "@/tests/tables/support";

const size = { width: 595, height: 842 };
const lines = [
  ...setRows(["Kiln|Cups|Jugs", "Gas|12|7", "Wood|40|31", "Coal|8|2"], [55, 155, 255]),
  lineAt("The kilns cost 30000 in all.", 50, 300),
  lineAt("They were built by hand.", 50, 400),
].map((line) => ({ ...line, confidence: 0.99 }));

function warningsWithDoubtOf(...texts: string[]) {
  const scan = {
    image: { data: new Uint8Array(), width: 0, height: 0 },
    view: { ...size, x: size.width / 2, y: size.height / 2, angle: 0 },
    lines,
    rules: lattice([50, 150, 250, 350], [95, 115, 135, 155, 175]),
    pictures: [],
    unread: 0,
    doubts: lines.filter(({ text }) => texts.includes(text)).map(({ box }) => box),
  };
  return toReading(scan, 1, size, { pageCount: 1 }).warnings.map(({ code }) => code);
}

test("an unsure cell or figure is warned of on a page that is otherwise sure", () => {
  expect(warningsWithDoubtOf("40")).toEqual(["ocr_cells_doubtful"]);
  expect(warningsWithDoubtOf("The kilns cost 30000 in all.")).toEqual(["ocr_doubtful"]);
  expect(warningsWithDoubtOf("They were built by hand.")).toEqual([]);
});
