import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type { DraftBlock } from "@/lib/document/model";
import { heightOf, holdsCenter } from "@/lib/readers/layout/boxes";
import { layoutPage } from "@/lib/readers/layout/page";
import type { Line } from "@/lib/readers/layout/positioned";
import { surveyOf } from "@/lib/readers/pdf/survey";
import { labelFurniture, withoutDoubtful } from "@/scripts/fit/furniture-labels";
import { type JoinLabel, joinsBySource, joinsByTags } from "@/scripts/fit/joining-labels";
import { samplesIn } from "@/scripts/fit/samples";
import { corpus, report } from "./support/harness";

// Scores furniture and line joining on any folder of documents, with the labels that `npm run fit` would take from it.

const { values } = parseArgs({ strict: false, options: { cache: { type: "string" }, mistakes: { type: "boolean" } } });
const cache = String(values.cache ?? path.join(tmpdir(), "factloom-fit"));
/** So that long documents do not decide the figures. */
const pagesOfEach = 10;

const noFurniture = () => ({ pages: 0, lines: 0, removed: 0, worded: 0, wordedRemoved: 0, pagesWithLoss: 0 });
const furniture = {
  "each page alone": noFurniture(),
  "in its document": noFurniture(),
  "each page alone, doubtful labels left out": noFurniture(),
  "in its document, doubtful labels left out": noFurniture(),
};
const breaks = { joins: 0, joinsFound: 0, ends: 0, endsFound: 0 };
const documents = { furniture: new Set<string>(), breaks: new Set<string>() };

function countFurniture(
  counts: ReturnType<typeof noFurniture>,
  labels: [Line, boolean][],
  blocks: DraftBlock[],
  where: string,
  isSound: boolean,
) {
  const removed = blocks.filter(({ kind }) => kind === "furniture");
  let isLost = false;
  for (const [line, isFurniture] of labels) {
    // By boxes alone, the line in the middle of a page counts as removed with the watermark that lies across it.
    const isRemoved = removed.some(
      ({ text, places }) =>
        (!isSound || text.includes(line.text)) &&
        places.some(({ box }) => holdsCenter(box!, line.box) && holdsCenter(line.box, box!)),
    );
    if (values.mistakes && isSound && isRemoved !== isFurniture)
      console.log(isRemoved ? "lost" : "kept", where, line.text);
    isLost ||= isRemoved && !isFurniture;
    if (!isFurniture) continue;
    const isWorded = /\p{L}{2}/u.test(line.text);
    counts.lines++;
    counts.removed += Number(isRemoved);
    counts.worded += Number(isWorded);
    counts.wordedRemoved += Number(isWorded && isRemoved);
  }
  counts.pages++;
  counts.pagesWithLoss += Number(isLost);
}

function countBreaks(labelOf: JoinLabel, blocks: DraftBlock[], name: string): void {
  const lines = blocks
    .filter(({ kind }) => /paragraph|list|heading|caption/.test(kind))
    .flatMap((block) =>
      block.places.map(({ start, end, box }) => ({
        block,
        text: block.text.slice(start, end),
        box: box!,
        fontSize: heightOf(box!),
      })),
    );
  for (const [at, line] of lines.slice(1).entries()) {
    const [label, isJoined] = [labelOf(lines[at]!, line), lines[at]!.block === line.block];
    if (label === undefined) continue;
    documents.breaks.add(name);
    breaks[label ? "joins" : "ends"]++;
    if (label === isJoined) breaks[label ? "joinsFound" : "endsFound"]++;
  }
}

for await (const sample of samplesIn(corpus(), cache)) {
  const labels = labelFurniture(sample);
  const sound = withoutDoubtful(labels, sample);
  const bySource = sample.source ? joinsBySource(sample.source) : undefined;
  for (const page of sample.pages.slice(0, pagesOfEach)) {
    const { blocks } = layoutPage(page, sample.survey);
    countBreaks(bySource ?? joinsByTags(page.tags), blocks, sample.name);
    const known = page.lines.flatMap((line): [Line, boolean][] =>
      labels.has(line) ? [[line, labels.get(line)!]] : [],
    );
    if (known.length === 0) continue;
    documents.furniture.add(sample.name);
    const sure = known.filter(([line]) => sound.has(line));
    const readings = { "in its document": blocks, "each page alone": layoutPage(page, surveyOf([page], 1)).blocks };
    for (const read of ["in its document", "each page alone"] as const) {
      const where = `${read}: ${sample.name} ${page.number}`;
      countFurniture(furniture[read], known, readings[read], where, false);
      countFurniture(furniture[`${read}, doubtful labels left out`], sure, readings[read], where, true);
    }
  }
}

report(
  `Running heads, footers and page numbers of ${documents.furniture.size} documents`,
  Object.entries(furniture).map(([read, { pages, lines, removed, worded, wordedRemoved, pagesWithLoss }]) => ({
    read,
    pages,
    "lines of furniture": lines,
    "removed, %": (100 * removed) / lines,
    "of those with words, %": (100 * wordedRemoved) / worded,
    "pages that lose body text, %": (100 * pagesWithLoss) / pages,
  })),
);
report(`Line breaks of ${documents.breaks.size} documents, against their tags or LaTeX source`, [
  {
    "inside a paragraph": breaks.joins,
    "joined, %": (100 * breaks.joinsFound) / breaks.joins,
    "between paragraphs": breaks.ends,
    "kept apart, %": (100 * breaks.endsFound) / breaks.ends,
  },
]);
