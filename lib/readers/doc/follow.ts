import { rangeAt } from "./binary";
import type { Body, Stretch } from "./layout";

/** More than this between two runs of text means that the second was not found, and something like it was. */
const longestSkip = 20_000;

/** Finds each run of the library's text in the stored body. Call it in document order. */
export function startFollowing({ shown, stretches }: Body): (text: string) => { start: number; stretch: Stretch } {
  let position = 0;
  return (text) => {
    const ahead = shown.slice(position, position + longestSkip);
    // The library rewrites tabs, symbols and some hyphens, and joins text across fields.
    const wanted = [text.trim(), text.trim().slice(0, 12), /[\p{L}\p{N}]{1,4}/u.exec(text)?.[0] ?? ""];
    let start = Math.max(0, position - 1);
    for (const part of wanted) {
      const found = part ? ahead.indexOf(part) : -1;
      if (found < 0) continue;
      start = position + found;
      position = start + part.length;
      break;
    }
    return {
      start,
      stretch: rangeAt(stretches, start) ?? stretches.at(-1) ?? { start: 0, end: 0, step: 1, format: {} },
    };
  };
}
