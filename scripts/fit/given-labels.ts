import { readFileSync } from "node:fs";
import path from "node:path";
import { z } from "zod";
import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { areaOf, sharedArea } from "@/lib/readers/layout/boxes";

// Nothing in a file says that its formulas, diagrams or exam questions are no table. A look at the page does.

const schema = z.array(
  z.object({
    file: z.string(),
    page: z.number().int().positive(),
    box: z.tuple([z.number(), z.number(), z.number(), z.number()]),
    isTable: z.boolean(),
  }),
);

export type GivenLabel = z.infer<typeof schema>[number];

/** The share of a labelled box and of a candidate that the other must cover. */
const leastOverlap = 0.75;

/** The labels in a JSON file, by the path of their document. They name it relative to `folder`. */
export const readGivenLabels = (file: string, folder: string): Map<string, GivenLabel[]> =>
  groupBy(schema.parse(JSON.parse(readFileSync(file, "utf8"))), (label) => path.join(folder, label.file));

/** No part of a lookalike is a table. A part of a table may be too small to judge, and has no label. */
export const givenLabelOf = (labels: GivenLabel[], page: number, box: Box): boolean | undefined =>
  labels.find(
    (label) =>
      label.page === page &&
      sharedArea(label.box, box) > leastOverlap * Math.max(label.isTable ? areaOf(label.box) : 0, areaOf(box)),
  )?.isTable;
