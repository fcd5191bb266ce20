import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { Box } from "@/lib/document/model";
import { defaultLimits } from "@/lib/limits";
import { centerOf, holdsCenter, middleOf, overlapX, sharedArea, widthOf } from "@/lib/readers/layout/boxes";
import type { Line, PositionedPage, Sighting } from "@/lib/readers/layout/positioned";
import { shareOf } from "@/lib/readers/layout/tables/bands";
import type { Draft } from "@/lib/readers/layout/tables/draft";
import { findTables } from "@/lib/readers/layout/tables/find";
import { withDrawing } from "@/lib/readers/pdf/drawing";
import { tableModelsIn } from "@/lib/readers/table-models/models";
import { sightLayer } from "@/lib/readers/table-models/sight-layer";
import { ensureTableWeights } from "@/lib/readers/table-models/weights";
import { isTableCaption, namesChartsToo } from "@/lib/tables/captions";
import { asRecognised, drawnTables } from "./drawn-tables";
import { type GivenLabel, givenLabelOf } from "./given-labels";
import { setLookalikes } from "./lookalikes";
import { asNewspaper } from "./newspaper";
import type { Sample, SampledPage } from "./samples";
import { tableRowExamples } from "./table-row-labels";
import { tagAt } from "./tags";
import type { Example, Training } from "./trainer";

export const tableTraining: Training = {
  trees: 120,
  depth: 4,
  leastEvidence: 5,
  raising: [
    "fullRows",
    "fullShare",
    "wordedColumns",
    "figureColumns",
    "headed",
    "namedRows",
    "fill",
    "linedUp",
    "drawnInRows",
    "longRules",
    "isRuledAbove",
    "isRuledBelow",
    "flush",
    "emptiestColumn",
    "alikeInColumn",
    "narrowGutter",
    "leastClearance",
    "rulesToEdge",
    "shadedToEdge",
  ],
  lowering: [
    "listColumns",
    "singleCharacters",
    "opensWithMarker",
    "ledToPages",
    "risingLastColumn",
    "ticksDown",
    "ticksAlongFoot",
    "operators",
    "mathematics",
    "code",
    "leastRunningText",
    "usualRunningText",
    "sizeSpread",
    "offSize",
    "drawings",
    "bareFills",
    "pictured",
    "strangers",
    "unsure",
    "choices",
    "statements",
    "clauses",
    "crossingText",
    "paragraphText",
    "crowdedCells",
    "drawingsNear",
    "turnedNear",
  ],
};

/** The detector is slow and sometimes wrong, so it labels few pages of a document, and its labels count for less. */
const detector = { pages: 3, weight: 0.8 };
/** Labels that were given by a look at the page are few, and free ones miss most lookalikes. */
const givenWeight = 15;
/** Made-up pages and imitated scans stand for kinds that few real examples show. */
const madeWeight = 2;
/** So that no long document of tables outweighs the rest. */
const mostPerDocument = { table: 30, "table-row": 900 };
/** In ems. */
const captionReach = 4;
/** A label holds for a candidate when it holds for this share of its lines. */
const nearlyAll = 0.85;
const fullGrid = 0.7;
/** A ruled form of words alone would seldom be set without its rules. */
const unruledWordsWeight = 0.2;

interface Candidate {
  features: Example["features"];
  draft: Draft;
}

function labelByCaption({ box }: Draft, page: PositionedPage): boolean | undefined {
  const near = page.lines.filter(
    (line) =>
      overlapX(line.box, box) > 0 &&
      !holdsCenter(box, line.box) &&
      Math.max(box[1] - line.box[3], line.box[1] - box[3]) < captionReach * line.fontSize,
  );
  const isTable = near.some(({ text }) => isTableCaption(text) && !namesChartsToo.test(text));
  const isFigure = near.some(({ text }) =>
    /^(?:图|Fig(?:ure|\.)) ?\d+(?:[.-]\d+)*(?:[:：.]|$| [A-Z\p{sc=Han}])/u.test(text),
  );
  return isTable === isFigure ? undefined : isTable;
}

/** A table element may only arrange a page, and tables are also typed with tabs, so neither says anything by itself. */
function labelByTags({ lines }: Draft, { tags }: SampledPage): boolean | undefined {
  const own = lines.map(({ box }) => tagAt(tags, centerOf(box), middleOf(box)));
  const isUnder = (element: RegExp) => shareOf(own, (tag) => tag && element.test(tag.path)) > nearlyAll;
  if (isUnder(/\/(?:TOCI|LI|Formula)\b/)) return false;
  const cells = new Set(own.map((tag) => tag?.element)).size;
  return isUnder(/\/T[DH](?!.*\/(?:Figure|LI)\b)/) && cells > lines.length / 2 ? true : undefined;
}

/** The detector overlooks borderless tables of figures, and takes code and lists for tables. Those verdicts are not used. */
function labelByDetector({ features, draft: { lines } }: Candidate, sightingOf: (line: Line) => Sighting | undefined) {
  const inTable = shareOf(lines, (line) => sightingOf(line)?.table !== undefined);
  const [isFull, hasFigures] = [Number(features.fill) > fullGrid, Number(features.figureColumns) > 0];
  if (inTable > nearlyAll) return (isFull && (hasFigures || Number(features.longRules) > 2)) || undefined;
  if (shareOf(lines, (line) => sightingOf(line)?.isInFigure) > nearlyAll) return false;
  return inTable > 1 - nearlyAll || (isFull && hasFigures && Number(features.namedRows) > nearlyAll)
    ? undefined
    : false;
}

function candidatesOn(page: PositionedPage) {
  const candidates: Candidate[] = [];
  findTables(page, { judge: (features, draft) => -candidates.push({ features, draft }) * Infinity });
  // Rules, stripes and alignment may all lead to the same one.
  return [...new Map(candidates.map((candidate) => [candidate.draft.box.join(), candidate])).values()];
}

/** A table with its rules taken away, but for those of a three-line table if `keepsThree`. */
function unruled(page: PositionedPage, { box, rows }: Draft, keepsThree: boolean): PositionedPage {
  const around: Box = [box[0] - 4, box[1] - 4, box[2] + 4, box[3] + 4];
  const isOutside = (shape: Box) => !holdsCenter(around, shape);
  const three = [box[1], rows[1]![0], box[3]].map((y): Box => [box[0], y, box[2], y]);
  const rules = [...page.rules().filter(isOutside), ...(keepsThree ? three : [])];
  return { ...page, fills: page.fills?.filter(isOutside), rules: () => rules };
}

const thinned = (examples: Example[], most: number) =>
  examples.filter((_, at) => at % Math.ceil(examples.length / most) === 0);

/**
 * Makes a function that gives a document's examples for `table` and `table-row`. What the detector saw is kept in
 * `cache`. `given` labels, by file, take the detector's place.
 */
export function tableLabeller(modelsDir: string, cache: string, given?: Map<string, GivenLabel[]>) {
  async function sightingsOn({ name, file }: Sample, page: PositionedPage): Promise<Sighting[]> {
    const kept = path.join(cache, `${name}.${page.number}.regions`);
    if (!existsSync(kept)) {
      await ensureTableWeights(modelsDir);
      const { regions } = await tableModelsIn(modelsDir, 1);
      const source = { path: file, name, limits: defaultLimits };
      const seen = await withDrawing(source, page.number, (drawing) => sightLayer({ regions }, drawing, page)).catch(
        () => undefined,
      );
      writeFileSync(kept, JSON.stringify(seen?.lines.map(({ sighting }) => sighting) ?? []));
    }
    return JSON.parse(readFileSync(kept, "utf8")) as Sighting[];
  }

  return async (sample: Sample) => {
    const document = sample.name;
    const [found, stripped, rows]: [Example[], Example[], Example[]] = [[], [], []];
    const labelled: Example[] = [];
    let detected = given ? Infinity : 0;
    for (const page of sample.pages) {
      const drawn = drawnTables(page);
      const isDrawn = ({ lines }: Draft) =>
        drawn.some((table) => shareOf(lines, ({ box }) => sharedArea(box, table.box)) > nearlyAll);
      for (const [at, table] of drawn.entries()) {
        rows.push(...tableRowExamples(table, page, document));
        const variants = [true, false].map((keepsThree) => unruled(page, table, keepsThree));
        const scanned = variants[(at + page.number) % 2]!;
        variants.push({ ...scanned, lines: asRecognised(scanned.lines), fills: undefined, drawings: undefined });
        for (const { features, draft } of variants.flatMap(candidatesOn))
          if (
            holdsCenter(table.box, draft.box) &&
            draft.lines.length > nearlyAll * table.lines.length &&
            widthOf(draft.box) < widthOf(table.box) + 8
          )
            stripped.push({
              features,
              label: true,
              document,
              weight: features.longRules || features.figureColumns ? 1 : unruledWordsWeight,
            });
      }
      let sightings: Sighting[] | undefined;
      const scanned = candidatesOn({ ...page, lines: asRecognised(page.lines), fills: undefined, drawings: undefined });
      for (const { features, draft } of candidatesOn(page)) {
        const verdict = givenLabelOf(given?.get(sample.file) ?? [], page.number, draft.box);
        if (verdict !== undefined) labelled.push({ features, label: verdict, document, weight: givenWeight });
        let [label, weight] = [
          verdict ?? (isDrawn(draft) || (labelByCaption(draft, page) ?? labelByTags(draft, page))),
          1,
        ];
        if (label === undefined && (sightings || detected++ < detector.pages)) {
          sightings ??= await sightingsOn(sample, page);
          if (sightings.length > 0)
            label = labelByDetector({ features, draft }, (line) => sightings![page.lines.indexOf(line)]);
          weight = detector.weight;
        }
        if (label === undefined) continue;
        if (verdict === undefined) found.push({ features, label, document, weight });
        const twin = scanned.find(
          (other) => other.draft.lines.length === draft.lines.length && holdsCenter(draft.box, other.draft.box),
        );
        if (twin) found.push({ features: twin.features, label, document, weight: weight * madeWeight });
      }
    }
    const variety = sample.survey.pageCount + sample.pages.length;
    const newspaper = sample.pages.map((page) => asNewspaper(page, variety)).find(Boolean);
    for (const page of newspaper ? [newspaper, { ...newspaper, lines: asRecognised(newspaper.lines) }] : [])
      found.push(
        ...candidatesOn(page).map(({ features }) => ({ features, label: false, document, weight: madeWeight })),
      );
    const set: Example[] = [];
    for (const { page, isTable } of setLookalikes(
      sample.pages,
      sample.pages.reduce((sum, { lines }) => sum + lines.length, 0),
    )) {
      // Two lists are told from a table by the order of drawing, which OCR does not give.
      const pages =
        isTable || page.lines[0]!.box[1] === page.lines[1]!.box[1]
          ? [page, { ...page, lines: asRecognised(page.lines) }]
          : [page];
      set.push(
        ...pages
          .flatMap(candidatesOn)
          .map(({ features }) => ({ features, label: isTable, document, weight: madeWeight })),
      );
    }
    return {
      table: [labelled, found, stripped, set].flatMap((examples) => thinned(examples, mostPerDocument.table)),
      "table-row": thinned(rows, mostPerDocument["table-row"]),
    };
  };
}
