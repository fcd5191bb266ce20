import type { Box, DraftBlock } from "@/lib/document/model";
import { repairDigits } from "./digits";
import { editBlock, type Repair } from "./edits";
import { findGaps } from "./gaps";
import { removeInventions } from "./inventions";
import { blockOf, judgeOmissions } from "./omissions";
import { repairPassages } from "./passages";
import { restoreRows } from "./rows";
import type { Evidence } from "./witness";

export type Counts = Record<Repair["kind"], number>;

/** Rewrites the model's blocks where the page's own text shows that they are wrong. */
export function mend(blocks: DraftBlock[], evidence: Evidence, art: Box[]) {
  const found = findGaps(evidence);
  const passages = found.gaps.map((gap) => ({ gap, ...repairPassages(found, gap) }));
  const rows = restoreRows(
    found,
    passages.flatMap(({ gap, repairs }) => (repairs.some(({ block }) => block.table) ? [] : gap)),
  );
  const repairs = [repairDigits(evidence), rows.repairs, ...passages.map(({ repairs }) => repairs)].flat();
  const replaced = new Set(
    passages.flatMap(({ gap, repairs }) =>
      repairs.length > 0 ? [gap.before, gap.after].flatMap((edge) => edge?.free ?? []) : [],
    ),
  );

  const counts: Counts = { changed: 0, dropped: 0, invented: 0 };
  const edits = new Map(blocks.map((block) => [block, [] as Repair[]]));
  for (const repair of [...repairs, ...removeInventions(found, replaced, art.length > 0)]) {
    edits.get(repair.block)!.push(repair);
    counts[repair.kind]++;
  }
  const belongs = judgeOmissions(found, art);
  const following = new Map([undefined, ...blocks].map((block) => [block, [] as DraftBlock[]]));
  for (const { gap, apart } of passages)
    for (const letters of apart) {
      if (rows.restored.has(found.lineOf(letters[0]!)) || !belongs(letters, gap)) continue;
      following.get(gap.before?.read.block)!.push(blockOf(found, letters, gap));
      counts.dropped++;
    }
  const edited = blocks.flatMap((block) => [editBlock(block, edits.get(block)!), ...following.get(block)!]);
  const all = [...following.get(undefined)!, ...edited];
  return { blocks: all.filter(({ text, kind }) => text.trim() || kind === "figure"), counts };
}
