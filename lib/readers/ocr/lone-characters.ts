import type { Box } from "@/lib/document/model";
import { centerOf, heightOf, middleOf, overlapX, overlapY, widthOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import { capitalHeight, inCaseOf } from "@/lib/readers/pdf/characters";
import type { Pixels } from "@/lib/readers/pdf/render";
import { frameAround } from "./geometry";
import { findStrays } from "./leftovers";
import { lineAt } from "./phrases";
import { confidenceOf, type Recogniser, recogniseLine } from "./recognise";
import { extentOf } from "./regions";
import { cropGrey, type Grey, levelsAt } from "./sampling";
import type { IsRuled } from "./tidy";

/** The recogniser was taught on words, and is poor at one character. It is shown a word of this many copies. */
const copies = 3;
const leastConfidence = 0.6;
/** In ems: the gaps between the copies that are tried, and the height of the word's strip. */
const spacings = [0.2, 0.5, 0.05];
const stripHeight = 1.4;
/** In ems. Print that is as high as a capital and no wider than this is a plain bar. */
const barWidth = 0.17;

/** The print in a box, cut close and made dark on white. */
function cutOut(page: Grey, box: Box): Grey {
  const { data, width, height } = cropGrey(page, [
    Math.max(0, box[0] - 2),
    Math.max(0, box[1] - 2),
    Math.min(page.width, box[2] + 2),
    Math.min(page.height, box[3] + 2),
  ]);
  const [darkest, lightest] = levelsAt({ data, width, height }, 0.02, 0.98) as [number, number];
  const [ground] = levelsAt({ data: data.subarray(0, width), width, height: 1 }, 0.5) as [number];
  const [print, paper] = ground - darkest < lightest - ground ? [lightest, darkest] : [darkest, lightest];
  return {
    data: data.map((level) => Math.max(0, Math.min(255, (255 * (level - print)) / (paper - print || 1)))),
    width,
    height,
  };
}

function extentOfPrint({ data, width }: Grey): { width: number; height: number } {
  const dark = [...data.keys()].filter((at) => data[at]! < 128);
  return {
    width: new Set(dark.map((at) => at % width)).size,
    height: new Set(dark.map((at) => Math.floor(at / width))).size,
  };
}

/** Whether print is a closed oval and nothing else. No recogniser is sure of a ring that stands alone. */
function isRing({ data, width }: Grey): boolean {
  const dark = [...data.keys()].filter((at) => data[at]! < 128);
  const box = extentOf(dark, width);
  const sectors = new Set<number>();
  for (const at of dark) {
    const x = ((at % width) + 0.5 - centerOf(box)) / (widthOf(box) / 2);
    const y = (Math.floor(at / width) + 0.5 - middleOf(box)) / (heightOf(box) / 2);
    if (Math.abs(Math.hypot(x, y) - 0.75) > 0.4) return false;
    sectors.add(Math.floor((8 * Math.atan2(y, x)) / Math.PI + 16) % 16);
  }
  return sectors.size === 16;
}

function repeat(print: Grey, em: number, spacing: number): Pixels {
  const [step, margin] = [print.width + Math.round(spacing * em), Math.round(em / 2)];
  const [width, height] = [copies * step + 2 * margin, Math.max(print.height + 4, Math.round(stripHeight * em))];
  const data = new Uint8Array(3 * width * height).fill(255);
  const top = (height - print.height) >> 1;
  for (let copy = 0; copy < copies; copy++) {
    print.data.forEach((level, at) => {
      const to = 3 * ((top + Math.floor(at / print.width)) * width + margin + copy * step + (at % print.width));
      data.fill(level, to, to + 3);
    });
  }
  return { data, width, height };
}

/** Reads the print in a box as one character, or gives nothing when it is not surely one. */
export async function readLoneCharacter(
  recogniser: Recogniser,
  page: Grey,
  box: Box,
  em: number,
): Promise<Line | undefined> {
  const print = cutOut(page, box);
  const extent = extentOfPrint(print);
  const lineOf = (text: string, confidence: number) => lineAt(box, text, em, confidence);
  if (extent.width <= barWidth * em && extent.height >= capitalHeight * em) return lineOf("I", 0.9);
  for (const spacing of spacings) {
    const word = repeat(print, em, spacing);
    const { glyphs } = await recogniseLine(recogniser, word, frameAround(word, 0));
    const texts = new Set(glyphs.map(({ text }) => text.toLowerCase().replace("0", "o")));
    if (glyphs.length !== copies || texts.size > 1 || confidenceOf(glyphs) < leastConfidence) continue;
    return lineOf(inCaseOf(glyphs[0]!.text, extent.height / em), confidenceOf(glyphs));
  }
  if (extent.height < capitalHeight * em || !isRing(print)) return undefined;
  return lineOf(extent.width < 0.8 * extent.height ? "0" : "O", 0.9);
}

/** A bar is an I or a 1, and a ring an O or a 0. The other short entries of its column say which. */
export function settleLookalikes(lone: Line[], lines: Line[]): void {
  const pairs = [/^[Il1]$/, /^[O0]$/];
  for (const line of lone) {
    const pair = pairs.findIndex((pattern) => pattern.test(line.text));
    // A 1 with its flag is no bar.
    if (pair < 0 || line.text === "1") continue;
    const column = lines.filter(
      ({ text, box }) =>
        overlapX(box, line.box) > -heightOf(box) / 2 &&
        widthOf(box) < 4 * heightOf(box) &&
        !pairs.some((one) => one.test(text)),
    );
    const count = (pattern: RegExp) => column.filter(({ text }) => pattern.test(text)).length;
    const lead = count(/^[\d.,]+$/) - count(/^[A-Z]{1,3}$/);
    if (lead !== 0) line.text = (lead > 0 ? "10" : "IO")[pair]!;
  }
}

/** In ems: the widest character, and the least gap that parts a cell from the rest of its row. */
const widestCharacter = 1.3;
const cellGap = 1;
/** A character that was read at least this surely the first time, and has no look-alike, is not read again. */
const sureAtOnce = 0.98;

export const isSureCharacter = ({ text, confidence = 0 }: Line) =>
  /^[1-9\p{sc=Han}]$/u.test(text) && confidence > sureAtOnce;

interface Surroundings {
  /** Pictures and other print that holds no cells. */
  others: Box[];
  rules: Box[];
  isRuled: IsRuled;
  /** The size of the page's type. */
  em: number;
}

/**
 * Finds the cells that hold one character in the print itself, since the detector passes over them or takes in their
 * borders, and reads them again. In a ruled table, one that cannot be read is unread, not empty.
 */
export async function rereadLoneCells(recogniser: Recogniser, page: Grey, read: Line[], around: Surroundings) {
  const { others, rules, isRuled, em } = around;
  const words = read.filter(({ text }) => text.length > 2 || /^[\p{L}\d]{2}$/u.test(text));
  const lone: Line[] = [];
  const isBorder = ({ text, box }: Line) => /^[|[\]]$/.test(text) && isRuled(box[0] - 3, box[2] + 3, middleOf(box));
  let lines = read.filter((line) => !isBorder(line));
  for (const box of em ? findStrays(page, [...words.map((line) => line.box), ...others], rules, em).strays : []) {
    // Where a border was traced only in part, the rest of it is a bar in line with it, or one taller than any letter.
    const continuesRule = rules.some((rule) => heightOf(rule) > widthOf(rule) && overlapX(rule, box) > -barWidth * em);
    if (widthOf(box) < 2 * barWidth * em && (continuesRule || heightOf(box) > em)) continue;
    const row = lines.filter((line) => overlapY(line.box, box) > heightOf(box) / 2);
    const [own, rest] = [
      row.filter((line) => overlapX(line.box, box) > 0),
      row.filter((line) => overlapX(line.box, box) <= 0),
    ];
    const isInCell = isRuled(0, box[0], middleOf(box)) && isRuled(box[2], page.width, middleOf(box));
    const isParted = ({ box: other }: Line) =>
      overlapX(other, box) < -cellGap * em ||
      isRuled(Math.min(other[2], box[2]), Math.max(other[0], box[0]), middleOf(box));
    if (widthOf(box) > widestCharacter * em || !rest.every(isParted) || (rest.length === 0 && !isInCell)) continue;
    if (own.length === 1 && isSureCharacter(own[0]!)) continue;
    const unread = isInCell && own.length === 0 ? { text: "\ufffd", box, fontSize: em, confidence: 0 } : undefined;
    const line = (await readLoneCharacter(recogniser, page, box, em)) ?? unread;
    if (!line) continue;
    lone.push(line);
    lines = [...lines.filter((other) => !own.includes(other)), line];
  }
  return { lines, lone };
}
