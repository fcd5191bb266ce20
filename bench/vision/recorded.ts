import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { defaultLimits } from "@/lib/limits";
import { withPage } from "@/lib/readers/pdf/open";
import { readPage } from "@/lib/readers/pdf/read-page";
import { survey } from "@/lib/readers/pdf/survey";
import type { SourceFile } from "@/lib/readers/source";
import { type Layer, layerOf } from "@/lib/readers/vision/layer";
import { corpus } from "../support/harness";

export const sourceOf = (pdf: string): SourceFile => ({ path: pdf, name: path.basename(pdf), limits: defaultLimits });

export async function layersOf(file: SourceFile): Promise<Layer[]> {
  const surveyed = await survey(file);
  const layers: Layer[] = [];
  for (let number = 1; number <= surveyed.pageCount; number++)
    layers.push(await withPage(file, number, (page) => layerOf(readPage(page, number, surveyed))));
  return layers;
}

/** The PDFs that Ai2 recorded olmOCR's pipeline on, with its text for each page. */
export function recordedFiles(): { file: SourceFile; replies: string[] }[] {
  const pdfs = readdirSync(corpus("olmocr-recorded", "pdfs"));
  const records = readFileSync(corpus("olmocr-recorded", "replies.jsonl"), "utf8").trim().split("\n");
  return records.map((record) => {
    const { text, attributes, metadata } = JSON.parse(record);
    const characters = [...text];
    const pdf = pdfs.find((name) => JSON.stringify(metadata).includes(name))!;
    return {
      file: sourceOf(corpus("olmocr-recorded", "pdfs", pdf)),
      replies: attributes.pdf_page_numbers.map(([start, end]: number[]) => characters.slice(start, end).join("")),
    };
  });
}
