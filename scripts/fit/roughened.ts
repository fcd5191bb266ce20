import type { Line } from "@/lib/readers/layout/positioned";
import type { LabelledLine } from "./furniture-labels";
import type { SampledPage } from "./samples";

/** From -1 to 1, and the same for the same two numbers. */
export const noiseOf = (seed: number, salt: number) => (Math.sin(seed * 12.9898 + salt * 78.233) * 43758.5453) % 1;

/** The page as OCR would give it: with no fonts, weights or colours, and with sizes and boxes a little off. */
export function roughened(page: SampledPage): SampledPage {
  const lines = page.lines.map((line: LabelledLine, at) => {
    const noise = (salt: number) => noiseOf(at + 1000 * page.number, salt);
    const { text, angle, isFurniture } = line;
    const box = line.box.map((side, salt) => side + 0.12 * line.fontSize * noise(salt)) as Line["box"];
    const fontSize = Math.round(2 * line.fontSize * (1 + 0.1 * noise(4))) / 2;
    return { text, box, fontSize, angle, isFurniture, confidence: 1 };
  });
  return { ...page, lines, fills: undefined, drawings: undefined };
}
