import type { Pixels } from "@/lib/readers/pdf/render";
import { turnFrame, type Frame } from "./geometry";
import { measureInk, type Ink } from "./ink";
import { withoutLeaders } from "./leaders";
import {
  confidenceOf,
  type Economy,
  recogniseLine,
  type RecognisedLine,
  type Recogniser,
  weakestOf,
} from "./recognise";
import type { Crop } from "./sampling";

/** Below this, a reading is more often a speck or a piece of a drawing than text. */
export const leastConfidence = 0.55;

/** The recogniser's time goes with the width that it is given. Chinese reads as well narrowed; letters and digits do not. */
const chineseSqueeze = 0.62;

/** The detector's frames can clip a tail or an accent, so they are made this much higher. */
const headroom = 1.25;
/** A first reading leaves most of that room out. It stands unless a letter or digit is less sure than this. */
const quickCore = 0.84;
const sureGlyph = 0.8;

/** A letter that may be a $, a 0 or a 1 also earns a second reading, wider. */
const lookalikeInFigure = /[SOIl]\d\d|\d[OIl]\d/;
const figureStretch = 1.2;

export type LineReading = RecognisedLine & { ink: Ink; frame: Frame };

/** Whether no stretch of print is left without a glyph. */
export function coversPrint({ glyphs, ink, strip }: LineReading): boolean {
  const em = ink.bottom - ink.top;
  const stops = [-em / 2, ...glyphs.map((glyph) => glyph.x), strip.width + em / 2];
  return stops.slice(1).every((to, index) => {
    const from = stops[index]!;
    const blank = ink.gaps.reduce((sum, gap) => sum + Math.max(0, Math.min(to, gap[1]) - Math.max(from, gap[0])), 0);
    return to - from - blank < 1.5 * em;
  });
}

/** Whether a line is Chinese throughout, and surely and wholly read. */
function isPlainChinese(reading: LineReading): boolean {
  const han = reading.glyphs.filter(({ text }) => !/\p{P}/u.test(text));
  return confidenceOf(han) >= 0.98 && han.every(({ text }) => /\p{sc=Han}/u.test(text)) && coversPrint(reading);
}

/** The ways to try a frame. A line may stand on its side or head: in a margin, on a chart's axis, in a narrow cell. */
function turnsOf({ width, height }: Frame): { turns: number[]; enough: number } {
  if (height > 1.5 * width) return { turns: height > 2.5 * width ? [3, 1, 0] : [0, 3], enough: 0.9 };
  // A short line is never turned over, since a 6 on its head is a confident 9.
  return { turns: width > 4 * height ? [0, 2] : [0], enough: leastConfidence };
}

/** Reads the lines of one image, in order from the top. */
export function createLineReader(recogniser: Recogniser, image: Pixels) {
  /** How often the latest long lines were plain Chinese. */
  let chinese = 0.5;

  async function readAs(found: Crop, economy: Economy): Promise<LineReading> {
    const frame = {
      ...found,
      width: Math.max(found.width + 0.3 * found.height, found.height),
      height: headroom * found.height,
    };
    const reading = await recogniseLine(recogniser, image, frame, economy);
    const glyphs = withoutLeaders(reading.glyphs, reading.strip.height / 1.6, reading.strip.width);
    const isDots = glyphs.length === 0 && reading.glyphs.length > 0;
    return { ...reading, glyphs, confidence: isDots ? 1 : confidenceOf(glyphs), frame, ink: measureInk(reading.strip) };
  }

  async function readQuickly(frame: Crop): Promise<LineReading> {
    const core = quickCore;
    if (frame.width < 6 * frame.height) return readAs(frame, { core });
    const narrowed = chinese > 0.6 ? await readAs(frame, { core, squeeze: chineseSqueeze }) : undefined;
    const reading = narrowed && isPlainChinese(narrowed) ? narrowed : await readAs(frame, { core });
    chinese += 0.25 * (Number(isPlainChinese(narrowed ?? reading)) - chinese);
    return reading;
  }

  async function readLevel(frame: Crop): Promise<LineReading> {
    const quick = await readQuickly(frame);
    const isSure = quick.glyphs.length > 0 && weakestOf(quick.glyphs) >= sureGlyph && coversPrint(quick);
    const isSuspect = lookalikeInFigure.test(quick.glyphs.map(({ text }) => text).join(""));
    if ((isSure && !isSuspect) || !recogniser.lowHeight) return quick;
    const full = await readAs(frame, { squeeze: isSuspect ? figureStretch : 1 });
    if (isSuspect && weakestOf(full.glyphs) >= sureGlyph) return full;
    return quick.confidence > full.confidence && quick.glyphs.length >= full.glyphs.length ? quick : full;
  }

  return async (frame: Crop): Promise<LineReading> => {
    const { turns, enough } = turnsOf(frame);
    let best: LineReading | undefined;
    for (const quarters of turns) {
      const reading = await readLevel(turnFrame(frame, quarters));
      if (!best || reading.confidence > best.confidence + 0.1) best = reading;
      if (best.confidence > enough) break;
    }
    return best!;
  };
}
