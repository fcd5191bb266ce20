import type { DraftBlock } from "@/lib/document/model";
import type { PrintedLine } from "@/lib/readers/vision/align/lines";
import { type Evidence, precedingBlocks } from "@/lib/readers/vision/align/witness";
import type { Layer } from "@/lib/readers/vision/layer";
import { repairDigits } from "./digits";
import { editBlock, type Repair } from "./edits";
import { findGaps } from "./gaps";
import { removeInventions } from "./inventions";
import { blockOf, judgeOmissions } from "./omissions";
import { repairPassages } from "./passages";
import { restoreRows } from "./rows";

export type Counts = Record<Repair["kind"], number>;

/** Rewrites the model's blocks where the page's own text shows that they are wrong. */
export function mend(blocks: DraftBlock[], evidence: Evidence, { art, reading }: Layer) {
  const found = findGaps(evidence);
  const passages = found.gaps.map((gap) => ({ gap, ...repairPassages(found, gap) }));
  const rows = restoreRows(
    found,
    passages.flatMap(({ gap, repairs }) => (repairs.some(({ block }) => block.table) ? [] : gap)),
  );
  const digits = repairDigits(evidence);
  const repairs = [digits.repairs, rows.repairs, ...passages.map(({ repairs }) => repairs)].flat();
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
  const belonging = judgeOmissions(found, art);
  const following = new Map([undefined, ...blocks].map((block) => [block, [] as DraftBlock[]]));
  let preceding: ReturnType<typeof precedingBlocks> | undefined;
  for (const { gap, apart } of passages) {
    let caption: PrintedLine | undefined;
    for (const letters of belonging(apart)) {
      const line = found.lineOf(letters[0]!);
      if (rows.restored.has(line)) continue;
      // A long caption runs on in a second column.
      caption = line.source!.kind === "caption" ? line : caption?.fontSize === line.fontSize ? caption : undefined;
      // A file may draw a passage at any time, so its neighbours count only if the model has them side by side.
      const left = gap.enclosed && gap.after && !caption ? gap.before?.read.block : undefined;
      const after = left ?? (preceding ??= precedingBlocks(evidence, reading.blocks)).get((caption ?? line).source!);
      following.get(after)!.push(blockOf(found, letters, gap));
      counts.dropped++;
    }
  }
  const edited = blocks.flatMap((block) => [editBlock(block, edits.get(block)!), ...following.get(block)!]);
  const all = [...following.get(undefined)!, ...edited];
  return { blocks: all.filter(({ text, kind }) => text.trim() || kind === "figure"), counts, doubts: digits.doubts };
}
