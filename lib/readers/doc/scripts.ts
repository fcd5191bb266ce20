import { shiftDigits, sideOf } from "../office/rich-text";
import type { WordFile } from "./binary";
import type { Format } from "./formats";

/** The codes of the two settings that raise or lower text. Most files hold neither. */
const shiftCodes = [Buffer.of(0x48, 0x2a), Buffer.of(0x45, 0x48)];

/**
 * The library does not say which text is raised, so 10⁴ would read as 104. The function returned takes its text and
 * where that starts in the stored body, and looks each digit up there.
 */
export function startScripts({ main }: WordFile, body: string, formatOf: (position: number) => Format) {
  const hasScripts = shiftCodes.some((code) => main.includes(code));
  return (text: string, start: number): string => {
    if (!hasScripts) return text;
    let [position, line] = [start, undefined as Format | undefined];
    return text.replace(/[\d+−-]/g, (sign) => {
      const found = body.slice(position, position + text.length + 1000).indexOf(sign);
      if (found < 0) return sign;
      const at = position + found;
      if (found > 0 || !line) line = formatOf(Math.max(0, at - 1));
      position = at + 1;
      const format = formatOf(at);
      const side = sideOf(format, line);
      if (!side) line = format;
      return side ? shiftDigits(sign, side) : sign;
    });
  };
}
