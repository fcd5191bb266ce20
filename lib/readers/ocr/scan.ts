import type { Box } from "@/lib/document/model";
import {
  areaOf,
  centerOf,
  heightOf,
  holdsCenter,
  overlapX,
  overlapY,
  sharedArea,
  widthOf,
} from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Pixels } from "@/lib/readers/pdf/render";
import { hasUnread } from "@/lib/readers/pdf/unread-text";
import { type FrameText, hasUnexplainedPrint, readCells } from "./cell-reader";
import { findCells, withoutCells } from "./cells";
import { findDashes } from "./dashes";
import { fromFrame, intoFrame, moveBox, partOf, weightedMedian, type Frame, type Point } from "./geometry";
import { coversPrint, createLineReader, leastConfidence } from "./line-reader";
import type { Models } from "./models";
import { findUprightLines, type Draw } from "./orient";
import { bodySizeOf, toPhrases } from "./phrases";
import { searchLeaders } from "./leaders";
import { findPictures, findStrays, roomAround } from "./leftovers";
import { readLoneCharacter, rereadLoneCells, settleLookalikes } from "./lone-characters";
import { weakestOf } from "./recognise";
import { findRules } from "./rules";
import { type Crop, sample, toGrey } from "./sampling";
import { liftSeals } from "./seals";
import { attachStops, dropEchoes, joinRows, restoreDashes, settleSizes, type IsRuled } from "./tidy";

/** What an image holds. Boxes are in pixels of `view`, the frame on the image in which the text is upright. */
export interface Scan {
  image: Pixels;
  view: Frame;
  lines: Line[];
  rules: Box[];
  pictures: Box[];
  /** Lines that were seen but could not be read. */
  unread: number;
  /** Where a figure, or print that may be a table's cell, is unsurely read, or not accounted for. */
  doubts: Box[];
}

/** The detector did not vouch for a stray, so the recogniser has to. */
const strayConfidence = 0.85;
/** A letter or digit less sure than this, after a second reading, is worth a person's look. */
const doubtfulGlyph = 0.6;
/** In pixels. The border of a picture is an edge, but no rule. */
const pictureMargin = 12;
/** A line with more of its frame than this in cells has been read with them. */
const mostlyInCells = 0.7;

/** In ems. A longer line is prose, where one unsure letter changes little. */
const isShort = ({ box, fontSize }: Line) => widthOf(box) < 15 * fontSize;

export async function scanImage(models: Models, draw: Draw): Promise<Scan> {
  const { image, view, lines: frames } = await findUprightLines(models, async (zoom) => liftSeals(await draw(zoom)));
  const toView = (frame: Frame) => (point: Point) => intoFrame(view, fromFrame(frame, point));
  const whole = sample(toGrey(image), view, Math.round(view.width), Math.round(view.height));
  const seen = frames.map((frame) => moveBox([0, 0, frame.width, frame.height], toView(frame)));
  const lineHeight = weightedMedian(frames.map((frame) => [frame.height, frame.width])) ?? 40;
  const { dark, pale } = findRules(whole, seen, lineHeight);
  const rules = [...dark, ...pale];
  const upright = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  const isRuled: IsRuled = (left, right, y) =>
    upright.some((rule) => centerOf(rule) > left && centerOf(rule) < right && rule[1] < y && y < rule[3]);

  const readLine = createLineReader(models.recogniser, image);
  async function readFrame(found: Crop): Promise<FrameText & { hasUnsureDigit: boolean }> {
    const reading = await readLine(found);
    const { glyphs, confidence, strip, ink, frame } = reading;
    const scale = frame.height / strip.height;
    const place = ([x, y]: Point) => toView(frame)([(x * frame.width) / strip.width, y * scale]);
    const angle = Math.round(((frame.angle - view.angle) * 180) / Math.PI + 720) % 360;
    const isLevel = angle < 10 || angle > 350;
    const phrases = toPhrases(glyphs, ink, (left, right) => {
      const [from, to] = [place([left, strip.height / 2]), place([right, strip.height / 2])];
      return isLevel && !found.window && isRuled(from[0], to[0], from[1]);
    });
    const lines = phrases.map((phrase) => ({
      ...phrase,
      box: moveBox(phrase.box, place),
      fontSize: phrase.fontSize * scale,
      ...(!isLevel && { angle }),
    }));
    const hasUnsureDigit = weakestOf(glyphs.filter(({ text }) => /\d/.test(text))) < doubtfulGlyph;
    return { lines, confidence, hasUnsureDigit, isSure: weakestOf(glyphs) >= doubtfulGlyph && coversPrint(reading) };
  }

  const cells = findCells(whole, rules, seen, lineHeight);
  const inCells = await readCells(cells, seen, {
    readBox: (box, window) => readFrame({ ...partOf(view, box), window: partOf(view, window) }),
    readCharacter: (box, em) => readLoneCharacter(models.recogniser, whole, box, em),
  });
  const page = withoutCells(whole, cells);
  const [level, turned, doubts]: [Line[], Line[], Box[]] = [[], inCells.lines.filter(({ angle }) => angle), []];
  const inCell = (box: Box) => cells.some((cell) => holdsCenter(cell.box, box, 2));

  /** Adds what a frame holds outside the cells to the lines, unless the reading falls short of `least`. */
  async function take(found: Frame, least: number, isTaken = (_box: Box) => false): Promise<boolean> {
    const { lines, confidence, isSure, hasUnsureDigit } = await readFrame(found);
    if (confidence < least) return false;
    for (const line of lines.filter(({ box }) => !isTaken(box))) {
      (line.angle ? turned : level).push(line);
      if (!isSure && (hasUnsureDigit || isShort(line))) doubts.push(line.box);
    }
    return true;
  }

  let unread = 0;
  for (const [at, frame] of frames.entries()) {
    const shareInCells = cells.reduce((sum, { box }) => sum + sharedArea(box, seen[at]!), 0) / areaOf(seen[at]!);
    if (shareInCells > mostlyInCells) continue;
    if (!(await take(frame, leastConfidence, inCell)) && frame.width > 4 * frame.height) unread++;
  }
  const leaderOf = searchLeaders(page);
  const leaders = level.flatMap((line) => [leaderOf(line)].filter((box) => box !== undefined));
  // The detector often takes the page number for the last of the dots.
  for (const [, top, end, bottom] of leaders) {
    const size = bottom - top;
    const number: Box = [end - 0.1 * size, top - 0.1 * size, end + 1.7 * size, bottom + 0.1 * size];
    if (!level.some(({ box }) => overlapX(box, number) > 0 && overlapY(box, number) > 0.3 * heightOf(box)))
      await take(partOf(view, number), leastConfidence);
  }
  const cellLines = inCells.lines.filter(({ angle }) => !angle);
  const text = [...level, ...cellLines, ...turned].map((line) => line.box);
  const pictures = findPictures(page, text, [...dark, ...leaders]);
  const em = bodySizeOf([...level, ...cellLines]) ?? 0;
  const { strays = [], flat = [] } = em ? findStrays(page, [...seen, ...text, ...pictures, ...leaders], rules, em) : {};
  for (const box of strays) await take(partOf(view, roomAround(box, em)), strayConfidence);
  const known = [...cellLines, ...turned.filter(({ text }) => text.length > 1)].map(({ box }) => box);
  const others = [...known, ...pictures, ...leaders];
  const rest = await rereadLoneCells(models.recogniser, page, level, { others, rules, isRuled, em });
  const isReplaced = (box: Box) => rest.lone.some((line) => holdsCenter(line.box, box, 2));
  const inPicture = (box: Box, margin = 0) => pictures.some((picture) => holdsCenter(picture, box, margin));
  const found = [
    ...attachStops(dropEchoes(rest.lines)),
    ...findDashes(flat, rest.lines, em),
    ...cellLines.filter((line) => !hasUnread(line) || !inPicture(line.box)),
  ];
  settleLookalikes([...rest.lone, ...inCells.lone], found);
  const lines = joinRows(found, isRuled, leaderOf);
  settleSizes(lines);
  restoreDashes(lines);
  const explained = [...pictures, ...[...lines, ...turned].map(({ box }) => box)];
  const doubtful = cells.filter((cell) => inCells.doubts.has(cell) || hasUnexplainedPrint(cell, explained));
  return {
    image,
    view,
    lines: [...lines, ...turned.filter(({ box }) => !isReplaced(box))],
    rules: [
      ...dark.filter((rule) => !inPicture(rule, -pictureMargin)),
      ...pale.filter((rule) => !inPicture(rule, pictureMargin)),
    ],
    pictures,
    unread,
    doubts: [...doubts.filter((box) => !isReplaced(box)), ...doubtful.map(({ box }) => box)],
  };
}
