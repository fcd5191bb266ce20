import { distinct } from "@/lib/lists";
import type { Question } from "../review";
import type { Item } from "./checklist";

export const questionKey = ({ kind, text }: Question): string => `${kind} ${text}`;

/** The questions that decide an item, in the order in which its test names them. */
export function testQuestions({ requirement, test }: Item): Question[] {
  if (!test) return [{ kind: "requirement", text: requirement }];
  if (test.kind === "threshold") return [{ kind: "figure", text: test.of }];
  return [test.first, test.second].map((text) => ({ kind: test.kind === "signers" ? "name" : "date", text }));
}

/** Items that name the same step share its question. */
export const questionsOf = (items: Item[]): Question[] =>
  distinct(
    items.flatMap((item) => [
      ...(item.when ? [{ kind: "figure" as const, text: item.when.of }] : []),
      ...testQuestions(item),
    ]),
    questionKey,
  );
