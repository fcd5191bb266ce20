import { type Block, firstPageOf, lastPageOf } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import type { BlockFault } from "./fault";
import { type Label, labelsOf, relabel } from "./labels";

/** A longer jump is an excerpt, or no list at all. */
const longestGap = 3;
/** Lists of one style that may be open inside each other. */
const deepest = 4;

function broken(label: Label, last: Label, sure: boolean): BlockFault {
  const expected = relabel(label, last.number + 1);
  const { start, end, text } = label;
  return {
    blockId: label.block.id,
    start,
    end,
    message: {
      en: `${text} follows ${last.text}, where ${expected} is due.`,
      zh: `“${last.text}”之后是“${text}”，应为“${expected}”。`,
    },
    ...(sure
      ? { replacement: expected }
      : {
          suggestion: {
            en: "Look for a missing item, or renumber from here.",
            zh: "请检查是否漏项，或从此处起重新编号。",
          },
        }),
  };
}

const titleOf = ({ block, end }: Label) =>
  block.text
    .slice(end, end + 40)
    .toLowerCase()
    .replace(/\P{L}/gu, "")
    .slice(0, 12);

type Relation = (last: Label, label: Label) => boolean;

function checkStyle(labels: Label[], follows: Relation, isUnseen: Relation): BlockFault[] {
  const faults: BlockFault[] = [];
  let open: Label[] = [];
  for (const [index, label] of labels.entries()) {
    const [last, next] = [open.at(-1), labels[index + 1]];
    const continued = open.findLastIndex(({ number }) => number + 1 === label.number);
    // Only this number is wrong when the next one carries on as if it were right.
    const alone = last !== undefined && next?.number === last.number + 2;
    const sibling =
      label.block.kind === last?.block.kind && label.block.level === last.block.level && follows(last, label);
    const firstTwice = sibling && last.number === 1 && next?.number === 2;
    // A running header repeats its section's heading.
    if (label.number === last?.number && titleOf(label) === titleOf(last)) continue;
    if (continued === open.length - 1 && last) open[continued] = label;
    else if (!last || (label.number <= 1 && !firstTwice && !(alone && last.number > 0)))
      open = [...open.slice(1 - deepest), label];
    else if (continued >= 0 && !alone && label.number !== last.number) open = [...open.slice(0, continued), label];
    else if (label.inline && (label.block !== last.block || label.text.startsWith("第"))) continue;
    else {
      const step = label.number - last.number;
      const suspect = alone || (step >= 0 && step <= longestGap + 1);
      if (suspect && !isUnseen(last, label)) faults.push(broken(label, last, alone));
      open[open.length - 1] = alone
        ? { ...label, number: last.number + 1, text: relabel(label, last.number + 1) }
        : label;
    }
  }
  return faults;
}

/** Numbers that are skipped, repeated or out of order, in each style of numbering. Give it blocks in document order. */
export function findBrokenNumbering(blocks: Block[]): BlockFault[] {
  const labels = blocks.flatMap((block) =>
    block.kind === "table" || block.kind === "footnote" ? [] : labelsOf(block),
  );
  const byStyle = groupBy(labels, ({ style }) => style);
  const positions = new Map(blocks.map((block, position) => [block, position]));

  /** The item before may be run into a paragraph or a table, or lie on a page that was not read. */
  function isUnseen(last: Label, label: Label): boolean {
    const between = blocks.slice(positions.get(last.block), (positions.get(label.block) ?? 0) + 1);
    if (between.some((block, at) => firstPageOf(block) > lastPageOf(between[at - 1] ?? block) + 1)) return true;
    const due = relabel(label, Math.max(1, label.number - 1)).normalize("NFKC");
    const texts = between.map(({ text }, at) =>
      text.slice(at ? 0 : last.end, at === between.length - 1 ? label.start : undefined),
    );
    return texts.some((text) => holdsLabel(text.normalize("NFKC"), due));
  }
  const follows: Relation = (last, label) => blocks[(positions.get(last.block) ?? 0) + 1] === label.block;
  return [...byStyle.values()].flatMap((labels) => checkStyle(labels, follows, isUnseen));
}

/** Not as part of a longer number, nor as a reference such as 第（二）项 or 本法第五条. */
function holdsLabel(text: string, label: string): boolean {
  const pieces = text.split(label);
  return pieces.slice(1).some((after, at) => {
    if (/[\d第]$/.test(pieces[at]?.slice(-1) ?? "") || /^\d/.test(after)) return false;
    return !label.startsWith("第") || /^\s/.test(after);
  });
}
