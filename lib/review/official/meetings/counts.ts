import {
  cellsOf,
  countPattern,
  findAll,
  type Hit,
  squeeze,
  type TextStretch,
  textAfter,
  textBefore,
} from "@/lib/review/official/lines";
import { parseChineseNumber } from "@/lib/text/numerals";
import type { Attendance, Count } from "./values";

type Role = "due" | "present" | "absent";
type LabelledCount = Count & { label: string };

const roles: [Role, RegExp][] = [
  ["due", /应(?:到|出席|参[加会])/],
  ["absent", /缺席|[请病事]假|未到|缺勤/],
  ["present", /实到|实际?(?:到|出席|参[加会])|到会|出席|参会|参加会议/],
];
const roleOf = (label: string) => roles.find(([, words]) => words.test(label))?.[0];

const counted = new RegExp(
  `(?<count>${countPattern}) ?(?:[人名位]|(?<=(?:人数|[应实]到|缺席|请假|党员)[：:\\s]{0,3}\\d{1,4})(?=[\\s，。；（(]|$))`,
);
const longestHeading = 16;
const countCell = new RegExp(`^(${countPattern}) ?[人名票]?(?:$|[（(])`);

/** Minutes also report the attendance and the votes of other days. */
export function aboutAnotherMeeting(text: string): boolean {
  const cues = [
    ...text.matchAll(
      /(上一?次|前次|此前|原定|曾于?\d)|(上一?个?(?:月|周|季度|年度?)|去年)|本次|今[天日]|这次|(表决|投票)/g,
    ),
  ];
  // 上年度 may only be the topic of a vote that is taken today, while 上次 names another meeting.
  const telling = cues.filter(([, , , vote], at) => !vote || cues[at - 1]?.[2]).at(-1);
  return Boolean(telling?.[1] ?? telling?.[2]);
}

/** The numbers in tables that name them in a row of headings, by row, each with its row's and its column's label. */
export function tabledCounts(lines: TextStretch[], headings: RegExp): Map<TextStretch, LabelledCount[]> {
  const found = new Map<TextStretch, LabelledCount[]>();
  let above: { block: unknown; row: Map<number, string> } | undefined;
  for (const line of lines.filter(({ block }) => block.kind === "table")) {
    const cells = cellsOf(line);
    const numbers = cells.filter(({ at }) => countCell.test(at.text));
    if (numbers.length === 0) {
      const row = new Map(cells.map(({ column, at }) => [column, squeeze(at.text)]));
      const isHeadings = [...row.values()].some((cell) => cell.length <= longestHeading && headings.test(cell));
      above = isHeadings ? { block: line.block, row } : undefined;
    }
    if (numbers.length === 0 || above?.block !== line.block) continue;
    // Members with and without a vote may have a row each.
    const group = /^[^\t\d]{0,6}(?:党员|表决权|列席)[^\t\d]{0,4}(?=\t)/.exec(line.text)?.[0] ?? "";
    const counts = numbers.flatMap(({ column, at }) => {
      const heading = above!.row.get(column) ?? "";
      const value = parseChineseNumber(countCell.exec(at.text)![1]!) ?? 0;
      return headings.test(heading) && !headings.test(cells.find((cell) => cell.column === column - 1)?.at.text ?? "")
        ? { label: group + heading, value, at }
        : [];
    });
    if (counts.length > 0) found.set(line, counts);
  }
  return found;
}

/** Each number of people in a line, with the words that lead up to it. */
function countsIn(line: TextStretch): (LabelledCount & { after: string; sentence: string })[] {
  return findAll([line], counted).map((hit: Hit, at, hits) => {
    const previous = hits[at - 1];
    const room = previous ? hit.index - previous.index - previous.text.length : 30;
    const label = squeeze(
      textBefore(hit, Math.min(30, room))
        .split(/[，。；,;]|\s(?=[应实]到)/)
        .at(-1)!,
    );
    const sentence = textBefore(hit, 120)
      .split(/[。；]/)
      .at(-1)!;
    return { value: parseChineseNumber(hit.groups.count!) ?? 0, at: hit, label, after: textAfter(hit, 14), sentence };
  });
}

const absentAfter = /^(?:正式)?(?:党员|同志)?(?:因.{1,4})?(?:请假|缺席|未到会?)(?=[，。；、）（]|$)/;
/** In 到会党员中8人赞成 the number is a vote, unless the word after it has a number of its own. */
const voteAfter = new RegExp(`^不?(?:赞成|同意|反对|弃权)(?!${countPattern})`);
const voteless = /预备|[无没]有?表决权|不计入/;

/**
 * The numbers due, present and absent. They are taken from the lines that state the attendance, so that people who were
 * absent from something else do not count. A role that is given two numbers is in doubt.
 */
export function readAttendance(lines: TextStretch[]): { attendance: Attendance; doubts: TextStretch[] } {
  const attendance: Attendance = { all: { absent: [] }, voting: { absent: [] } };
  const without: Partial<Record<Role, Count>> = {};
  const doubts: TextStretch[] = [];
  const tabled = tabledCounts(lines, /[应实](?:到|际|出席|参)|缺席|请假|到会|出席/);
  for (const line of lines) {
    let last: Role | undefined;
    const statesAttendance =
      tabled.has(line) || /[应实](?:到|出席|参)/.test(line.text) || roleOf(squeeze(line.text).slice(0, 8));
    for (const { label, after, sentence, ...count } of tabled
      .get(line)
      ?.map((cell) => ({ ...cell, after: "", sentence: "" })) ?? countsIn(line)) {
      const bare = label.replace(/[（(]不?含[^）)]*[）)]/, "");
      if (aboutAnotherMeeting(sentence) || /列席|书面|赞成|同意|反对|弃权/.test(bare) || voteAfter.test(after))
        continue;
      if (voteless.test(bare) || /^预备党员/.test(after)) {
        if (last && /其中|(?<!不)含|包括/.test(bare)) without[last] ??= count;
        continue;
      }
      // A list of absentees goes on by cause: 请假1人，出差2人.
      const isCause =
        last === "absent" && !/其中|党员|表决权/.test(label + after.slice(0, 4)) && roleOf(sentence) !== undefined;
      const named = roleOf(label) ?? (absentAfter.test(after) || isCause ? "absent" : undefined);
      const isVoting = /表决权|正式党员/.test(label) || /^(?:有表决权|正式党员)/.test(after);
      const role = named ?? (isVoting ? (last ?? "due") : undefined);
      if (!role || (!named && /^[^，。]{0,8}(?:赞成|同意|反对|弃权)/.test(after))) continue;
      const group = attendance[isVoting ? "voting" : "all"];
      const earlier = role === "absent" ? undefined : group[role];
      last = role;
      if (role === "absent") {
        if (statesAttendance) group.absent.push(count);
      } else if (!earlier || (named === "due" && !earlier.isNamed)) {
        // Not every member on the roll is due to attend, so a later 应到 is the closer figure.
        group[role] = { ...count, isNamed: Boolean(named) };
      } else if (
        earlier.value !== count.value &&
        named &&
        /[应实]/.test(label) &&
        !/活动|培训|学习|党课/.test(sentence)
      )
        doubts.push(earlier.at, count.at);
    }
  }
  for (const role of ["due", "present"] as const) {
    const [all, others] = [attendance.all[role], without[role]];
    if (all && others) attendance.voting[role] ??= { ...all, value: all.value - others.value };
  }
  return { attendance, doubts };
}
