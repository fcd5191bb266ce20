import type { Span } from "@/lib/document/model";
import { type Letter, splitBy } from "@/lib/readers/vision/align/letters";
import { facing, gapsOf } from "@/lib/readers/vision/align/pairs";
import { searchElsewhere } from "@/lib/readers/vision/align/stretches";
import type { Evidence } from "@/lib/readers/vision/align/witness";

/** One end of a gap: the printed letter beside it, the model's copy of that, and the model's free letters next to the copy. */
export interface Edge {
  printed: Letter;
  read: Letter;
  free: Letter[];
  /** The copy's block has no twins further on this side. */
  endsBlock: boolean;
}

/** Printed letters that the model's reading does not have here. */
export interface Gap {
  letters: Letter[];
  before?: Edge;
  after?: Edge;
  /** The model has both edges in the same order, with only free letters between. */
  enclosed: boolean;
}

export interface Findings extends Evidence {
  gaps: Gap[];
  /** The share of a printed passage that the model has somewhere else, and the other way round. */
  readElsewhere: ReturnType<typeof searchElsewhere>;
  printedElsewhere: ReturnType<typeof searchElsewhere>;
}

export function findGaps(evidence: Evidence): Findings {
  const { read, printed } = evidence;
  const gaps = gapsOf(printed).map((span): Gap => {
    const { following, leading, enclosed } = facing(span, printed, read);
    const edge = (letter: Letter | undefined, { start, end }: Span, beyond: number): Edge | undefined => {
      const copy = letter && read[letter.twin]!;
      return (
        copy && {
          printed: letter,
          read: copy,
          free: read.slice(start, end),
          endsBlock: read[beyond]?.block !== copy.block,
        }
      );
    };
    return {
      letters: printed.slice(span.start, span.end),
      before: edge(printed[span.start - 1], following, following.end),
      after: edge(printed[span.end], leading, leading.start - 1),
      enclosed,
    };
  });
  return {
    ...evidence,
    gaps,
    readElsewhere: searchElsewhere(printed, read),
    printedElsewhere: searchElsewhere(read, printed),
  };
}

/** The printed lines of which the model has nothing. */
export const wholeLinesOf = ({ letters, before, after }: Gap) =>
  splitBy(letters, ({ place }) => place).filter(
    ([first]) => first!.place !== before?.printed.place && first!.place !== after?.printed.place,
  );
