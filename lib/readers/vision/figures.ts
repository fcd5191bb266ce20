import type { DraftBlock } from "@/lib/document/model";
import { isMatched, type Letter } from "./letters";
import type { Evidence } from "./witness";

/**
 * Gives the model's figures the boxes of the layer's, since its own coordinates are unreliable,
 * and puts in the figures that it passed over, each after the text that comes before it on the page.
 */
export function placeFigures(
  blocks: DraftBlock[],
  { read, printed, lineOf }: Evidence,
  sources: DraftBlock[],
): DraftBlock[] {
  const letters = new Map<DraftBlock | undefined, Letter[]>(sources.map((source) => [source, []]));
  for (const letter of printed) letters.get(lineOf(letter).source)?.push(letter);
  const following = new Map([undefined, ...blocks].map((block) => [block, [] as DraftBlock[]]));
  let last: DraftBlock | undefined;
  for (const block of sources) {
    const own = letters.get(block)!;
    const twins = own.filter(isMatched).map(({ twin }) => read[twin]!);
    const wasTranscribed = twins.filter((twin) => twin.block.kind !== "figure").length > own.length / 2;
    if (block.kind === "figure" && !wasTranscribed) following.get(last)!.push(block);
    else last = twins.at(-1)?.block ?? last;
  }

  const described = blocks.filter(({ kind }) => kind === "figure");
  const found = [...following.values()].flat();
  const boxed = new Map<DraftBlock, DraftBlock>();
  if (described.length === found.length)
    for (const [index, figure] of described.entries()) boxed.set(figure, found[index]!);
  else {
    for (const [index, block] of blocks.entries()) {
      if (block.kind !== "figure") continue;
      const beside = following.get(blocks[index - 1])![0] ?? following.get(blocks[index + 1])![0];
      if (beside) boxed.set(block, beside);
    }
  }

  const taken = new Set(boxed.values());
  const withBox = (figure: DraftBlock, { places }: DraftBlock) => ({
    ...figure,
    places: [{ ...places[0]!, start: 0, end: figure.text.length }],
  });
  const passedOver = (block?: DraftBlock) =>
    following
      .get(block)!
      .flatMap((figure) => (taken.has(figure) ? [] : withBox({ kind: "figure", text: "", places: [] }, figure)));
  return [
    ...passedOver(),
    ...blocks.flatMap((block) => [boxed.has(block) ? withBox(block, boxed.get(block)!) : block, ...passedOver(block)]),
  ];
}
