import { expect, test } from "vitest";
import { defaultLimits } from "@/lib/limits";
import { readText } from "@/lib/readers/text/read";
import { outline } from "../sheet/support";

const read = (...lines: string[]) =>
  outline(readText(Buffer.from(lines.join("\n")), { path: "a.txt", name: "a.txt", limits: defaultLimits }));

test.each([
  ["tabs", "品名\t数量\t备注", "螺栓\t10\t急用", "垫圈\t200\t"],
  [
    "bars",
    "+----+----+----+",
    "| 品名 | 数量 | 备注 |",
    "+----+----+----+",
    "| 螺栓 | 10 | 急用 |",
    "| 垫圈 | 200 | |",
  ],
  ["spaces", "品名    数量  备注", "------  ----  ----", "螺栓      10  急用", "垫圈     200"],
])("a table typed with %s is a table", (_, ...lines) =>
  expect(read(...lines)).toEqual(["table: 品名|数量|备注\n螺栓|10|急用\n垫圈|200|"]),
);

test("contents and verse that line up are not", () => {
  const blocks = read(
    "第一章  总则  1",
    "第二章  人员  4",
    "第三章  附则  9",
    "",
    "春风又绿  江南两岸",
    "明月何时  照我还乡",
    "一水之间  数重山外",
  );
  expect(blocks.filter((block) => block.startsWith("table"))).toEqual([]);
});
