import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { overlapX, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { gapBetween, type Band } from "./bands";

/** In ems. Shorter lines may be cells, however well they line up. */
const narrowestColumn = 13;
const raggedColumn = 20;

/** The lines of running paragraphs: long, stacked closely under one another, with no figures or cells beside them. */
export function proseAmong(bands: Band[], abreast: Map<Line, number>): Set<Line> {
  const long = bands.map(({ lines }) =>
    lines.filter((line, at) => {
      const next = lines[at + 1];
      return (
        widthOf(line.box) > narrowestColumn * line.fontSize &&
        (abreast.get(line) ?? 1) < 3 &&
        !(next && next.text.length < 20 && isAmount(typeOfCell(next.text)))
      );
    }),
  );
  const prose = new Set<Line>();
  long.forEach((lines, at) => {
    for (const line of lines) {
      const em = line.fontSize;
      for (let next = at + 1; next < Math.min(at + 5, bands.length); next++) {
        const below = bands[next]!.lines.find((other) => overlapX(line.box, other.box) > 0);
        if (!below) continue;
        const indent = line.box[0] - below.box[0];
        if (gapBetween(line, below) < 1.3 * em && indent > -2.5 * em && indent < 2.5 * em) {
          const flush = Math.abs(line.box[2] - below.box[2]) < 0.6 * em || widthOf(line.box) > raggedColumn * em;
          const alone = bands[next]!.lines.filter((other) => overlapX(line.box, other.box) > 0).length === 1;
          if (alone && (prose.has(line) || (flush && long[next]!.includes(below)))) prose.add(line).add(below);
        }
        break;
      }
    }
  });
  return prose;
}
