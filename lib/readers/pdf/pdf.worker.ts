import type { PageReading } from "@/lib/document/model";
import type { SourceFile } from "@/lib/readers/source";
import { withPage, withPageText } from "./open";
import { readPage } from "./read-page";
import { encodePng, type RenderOptions, renderPixels } from "./render";
import type { Survey } from "./survey";

export { survey } from "./survey";

export async function read({ file, survey, numbers }: { file: SourceFile; survey: Survey; numbers: number[] }) {
  const readings: PageReading[] = [];
  for (const number of numbers)
    readings.push(await withPageText(file, number, (page) => readPage(page, number, survey).reading));
  return readings;
}

export const image = ({ file, number, options }: { file: SourceFile; number: number; options: RenderOptions }) =>
  withPage(file, number, (page) => encodePng(renderPixels(page, options)));
