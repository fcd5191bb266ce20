import { overlaps } from "@/lib/document/overlap";
import type { ChatModel } from "@/lib/models/model";
import type { Finding, PartInput } from "../review";
import { proposeEdits } from "./ask";
import { toFinding } from "./fault";
import { type Correction, filterEdit } from "./filter";
import { ruleOf } from "./rules";
import { packRequests, sentencesOf } from "./sentences";
import { findListed, isAllowed } from "./word-lists";
import { findWrongForms } from "./wrong-forms";

export async function checkByModel(model: ChatModel, { blocks, words, rules, signal }: PartInput): Promise<Finding[]> {
  const sentences = sentencesOf(blocks);
  const requests = packRequests([...new Map(sentences.map((one) => [one.text, one])).values()]);
  const edits = await Promise.all(
    requests.map((some) =>
      proposeEdits(
        some.map(({ text }) => text),
        model,
        signal,
      ),
    ),
  );

  const foundByRule = (text: string) =>
    (
      [
        ["listed", findListed],
        ["wrong-form", findWrongForms],
      ] as const
    )
      .filter(([name]) => !rules.off.includes(ruleOf(name).id))
      .flatMap(([, find]) => find(text, words));
  // A model must not undo the user's own replacements.
  const settled = [...words.allow, ...words.replace.map(({ right }) => right)];
  const corrections = new Map<string, Correction[]>();
  for (const edit of edits.flat())
    for (const correction of filterEdit(edit)) {
      const kept = corrections.get(edit.sentence) ?? [];
      const known = [...kept, ...foundByRule(edit.sentence)].some((fault) => overlaps(fault, correction));
      if (!known && !isAllowed(edit.sentence, correction, settled))
        corrections.set(edit.sentence, [...kept, correction]);
    }
  return sentences.flatMap(({ text, blockId, start }) =>
    (corrections.get(text) ?? []).map(({ rule, ...fault }) =>
      toFinding(rule, { ...fault, blockId, start: start + fault.start, end: start + fault.end }),
    ),
  );
}
