import { expect, test } from "vitest";
import { tableFacts } from "@/lib/facts/table";
import { tableFrom } from "../tables/support";

test.each([
  [
    "Minutes",
    ["Decision|Owner|Basis", "The board agreed to reopen the northern yard before the end of June.|Lund;|Schedule 1;"],
    "Minutes — Decision: The board agreed to reopen the northern yard before the end of June. Owner: Lund; Basis: Schedule 1.",
  ],
  ["主要客户：", ["客户|金额", "明川公司|5"], "主要客户：客户为明川公司；金额为5。"],
  ["季度收入", ["|2023", "Q1|1"], "季度收入：Q1，2023为1。"],
])("a row under “%s” has one mark at each joint, in its title's language", (title, rows, sentence) => {
  expect(tableFacts(tableFrom(rows), [title]).map(({ text }) => text)).toEqual([sentence]);
});
