import type { PageReading } from "@/lib/document/model";
import { defineNotice } from "@/lib/errors";
import { markdownToBlocks } from "@/lib/readers/markdown/blocks";
import type { SourceFile } from "@/lib/readers/source";
import { checkReading } from "./check";
import { withFurniture, withoutFurniture } from "./furniture";
import { mendPipeTables } from "./pipes";
import { tidyMarkdown } from "./tidy";

interface Settling {
  markdown: string;
  layer: PageReading;
  trusted: boolean;
  /** The layer is another program's OCR, which is no better a witness than the model. */
  recognised?: boolean;
  file: SourceFile;
}

const setAside = defineNotice("vision_set_aside", () => ({
  en: "The model's reading had little in common with the page's own text, so the page's own text was used.",
  zh: "模型的识别结果与页面自带的文字层差异很大，已改用文字层。",
}));

/** A layer that is itself doubtful corrects nothing. */
const leastTrust = 0.75;

export function settle({ markdown, layer, trusted, recognised, file }: Settling): PageReading {
  const blocks = withoutFurniture(
    markdownToBlocks(tidyMarkdown(mendPipeTables(markdown)), layer.number, file.limits),
    layer.blocks,
  );
  const checked = trusted
    ? checkReading(blocks, layer, !recognised && layer.confidence >= leastTrust)
    : { blocks, confidence: 0.8, warnings: [] };
  if (!checked) return { ...layer, warnings: [...layer.warnings, setAside()] };
  return {
    number: layer.number,
    reader: "vision",
    size: layer.size,
    blocks: withFurniture(checked.blocks, layer.blocks),
    confidence: checked.confidence,
    warnings: [...layer.warnings, ...checked.warnings],
  };
}
