import { expect, test } from "vitest";
import { readPair } from "@/components/review/word-pairs";

test.each([
  ["布署=部署", "布署", "部署"],
  ["teh -> the", "teh", "the"],
  ["a=b\ta = b", "a=b", "a = b"],
  [">= = ≥", ">=", "≥"],
  ["-> = →", "->", "→"],
  ["um =", "um", ""],
])("%s is a pair of words", (line, wrong, right) => expect(readPair(line)).toEqual({ wrong, right }));

test.each(["word", "=right", "a=b=c"])("%s is none", (line) => expect(readPair(line)).toBeUndefined());
