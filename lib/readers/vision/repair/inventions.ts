import { byBlock, countWords, isDigit, type Letter } from "@/lib/readers/vision/align/letters";
import { facing, gapsOf } from "@/lib/readers/vision/align/pairs";
import type { Repair } from "./edits";
import type { Findings } from "./gaps";
import { takesText } from "./splice";

/** The model's words that are nowhere on the page. Those in a picture are on the page, though not in the layer. */
export function removeInventions(
  { read, printed, printedElsewhere }: Findings,
  replaced: Set<Letter>,
  hasPictures: boolean,
): Repair[] {
  return gapsOf(read).flatMap((gap) =>
    byBlock(read.slice(gap.start, gap.end)).flatMap((piece): Repair[] => {
      const { block } = piece[0]!;
      if (!takesText(block) || block.kind === "code" || piece.some((letter) => letter.math || replaced.has(letter)))
        return [];
      const [before, after] = [read[gap.start - 1], read[gap.end]].map((edge) =>
        edge?.block === block ? edge : undefined,
      );
      const { following, enclosed } = facing(gap, read, printed);
      const words = countWords(piece);
      if (before && after && enclosed && following.start === following.end) {
        const [left, right] = [printed[before.twin]!, printed[after.twin]!];
        if (left.block !== right.block || before.math || after.math || printedElsewhere(piece) > 0.7) return [];
        const between = left.block.text.slice(left.end, right.start);
        const isWords = words > 0 && !piece.some(isDigit);
        if (words < 3 && !(isWords && !between.trim())) return [];
        return [{ kind: "invented", block, start: before.end, end: after.start, text: between }];
      }
      const hasMath = block.marks?.some(({ type }) => type === "math");
      if (words < 5 || hasPictures || hasMath || printedElsewhere(piece) > 0.3) return [];
      const [start, end] = [before ? piece[0]!.start : 0, after ? after.start : block.text.length];
      return [{ kind: "invented", block, start, end, text: "" }];
    }),
  );
}
