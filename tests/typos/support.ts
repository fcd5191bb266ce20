import { typosCheck } from "@/lib/review/typos";
import { runCheck } from "@/tests/review/run-check";
import { blocksOf, type Line } from "@/tests/sections/support";

/** Each finding as `rule quote→replacement`. */
export async function flagged(lines: Line | Line[], options?: Parameters<typeof runCheck>[2]): Promise<string[]> {
  const blocks = blocksOf(...[lines].flat());
  const { findings } = await runCheck(typosCheck, blocks, options);
  return findings.map(({ rule, at, replacement }) => {
    const quote = blocks.find(({ id }) => id === at?.blockId)?.text.slice(at?.start, at?.end);
    return `${rule.replace("typos.", "")} ${quote}${replacement === undefined ? "" : `→${replacement}`}`;
  });
}
