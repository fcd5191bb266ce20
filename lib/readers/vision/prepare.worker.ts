import { positionedPage } from "@/lib/readers/pdf/lines";
import { withPage } from "@/lib/readers/pdf/open";
import { read } from "@/lib/readers/pdf/pdf.worker";
import { encodePng, type RenderOptions, renderPixels } from "@/lib/readers/pdf/render";
import type { Survey } from "@/lib/readers/pdf/survey";
import type { SourceFile } from "@/lib/readers/source";
import { anchorText } from "./anchor";

interface Preparation extends RenderOptions {
  file: SourceFile;
  survey: Survey;
  number: number;
  anchorBudget?: number;
}

export async function prepare({ file, survey, number, anchorBudget, ...render }: Preparation) {
  const layer = (await read({ file, survey, numbers: [number] }))[0]!;
  const trusted = layer.blocks.some(({ kind, text }) => kind !== "furniture" && text);
  return withPage(file, number, async (source) => {
    const page = positionedPage(source, number);
    return {
      layer,
      trusted,
      // Garbled text in the anchor would be copied into the reply.
      anchor: anchorBudget ? anchorText({ ...page, lines: trusted ? page.lines : [] }, anchorBudget) : "",
      recognised: page.lines.filter((line) => line.invisible).length > page.lines.length / 2,
      png: await encodePng(renderPixels(source, render)),
    };
  });
}
