import type { Anatomy } from "@/lib/review/official/anatomy";
import { dayOf } from "@/lib/review/official/days";
import { flag, gap, type Result } from "@/lib/review/official/flag";
import { findAll, type TextStretch, spanOf, squeeze, textOf } from "@/lib/review/official/lines";
import { branchWords, minutesTitle } from "@/lib/review/official/recognise";
import type { TypeId } from "@/lib/review/official/rules";
import type { Day } from "@/lib/review/review";
import { findDates } from "@/lib/text/dates";
import { hanOneToTen, pattern } from "@/lib/text/lexicon";
import type { MeetingValues } from "./values";
import { type Body, checkVotes } from "./votes";

interface Meeting {
  lines: TextStretch[];
  day?: Day;
  dayLine?: TextStretch;
}

export const admitting =
  /(?:接收|吸收|发展)[^。，]{0,30}为(?:中共|中国共产党)?预备党员|(?:接收|吸收)[^。，]{0,8}预备党员|(?:接收|吸收)[^。，]{1,12}入党/;

function dayIn({ text }: TextStretch): Day | undefined {
  const date = findDates(text).find(({ year, day }) => year && day);
  return date && dayOf(date.year!, date.month!, date.day!);
}

/** A minute book holds many meetings, each under its own title. */
export function meetingsOf(lines: TextStretch[]): Meeting[] {
  const groups: TextStretch[][] = [[]];
  for (const [at, line] of lines.entries()) {
    const isTitle = line.text.length < 50 && !/[，。：:、\t]/.test(line.text) && minutesTitle.test(squeeze(line.text));
    if (isTitle && groups.at(-1)!.length > 3 && lines.slice(at + 1, at + 5).some(dayIn)) groups.push([]);
    groups.at(-1)!.push(line);
  }
  return groups.map((group) => {
    const dated = group.slice(0, 14).filter((line) => !/上一?次/.test(line.text) && dayIn(line));
    const dayLine = dated.find(({ text }) => /时\s*间|日\s*期|召开/.test(text)) ?? dated[0];
    return { lines: group, day: dayLine && dayIn(dayLine), dayLine };
  });
}

const filled = (label: string) =>
  new RegExp(`(?:${label})(?:[：:]\\t?|\\t)(?!\\t|$|[一-鿿]{2,4}[：:]|记录人|主持人)`, "m");
const elements: [en: string, zh: string, pattern: RegExp, branchOnly?: true][] = [
  [
    "time",
    "时间",
    pattern(
      "m",
    )`(?:时间|日期)[：:\t]+[^\n]{0,6}[\d${hanOneToTen}]|(?<!上次[^。\n]{0,20})\d\d?月\d\d?日[^。\n]{0,60}召开|^[（(]?\d{4}年\d\d?月\d\d?日`,
  ],
  [
    "place",
    "地点",
    new RegExp(`${filled("地点|地址|会场").source}|在[^。，\\n]{2,20}(?:召开|举行)|线上|视频会议`, "m"),
  ],
  ["chair", "主持人", new RegExp(`${filled("主持人?").source}|[一-鿿]主持(?!人)`, "m")],
  ["recorder", "记录人", new RegExp(`${filled("记录[人员]?(?:[（(]?签[名字][）)]?)?").source}|(?:担任|负责)记录`, "m")],
  ["number due", "应到人数", /应(?:到|出席|参[加会])/, true],
  ["number present", "实到人数", /实到|实际?(?:到|出席|参[加会])/, true],
  ["attendance", "出席人员", /出席|参[加会]|到会|与会|[实应]到/],
  ["topics", "议题", /议题|议程|主题|(?:会议|主要|活动)内容|审议|讨论/],
  ["decisions", "决定事项", /决定|决议|通过|当选|同意|议定|结论|会议(?:要求|明确|确定|强调)|改期|小结|总结/],
];

function* checkElements({ lines }: Meeting, { attendance }: MeetingValues, type: TypeId): Iterable<Result> {
  const text = textOf(lines).replace(/[^\S\n\t]/g, "");
  const missing = elements.filter(
    ([, , pattern, branchOnly]) => (!branchOnly || type === "branch-minutes") && !pattern.test(text),
  );
  const { due, present } = attendance.all;
  if (due && present && present.value < due.value && !/缺席|请假|未到|缺勤|[病事]假|因[病事公]/.test(text))
    missing.push(["absentees", "缺席人员", /./]);
  for (const [en, zh] of missing)
    yield flag(
      "minutes-elements",
      lines[0] && spanOf(lines[0]),
      `The minutes do not give the ${en}.`,
      `会议记录没有写明${zh}。`,
    );
}

const series = [
  { rule: "general-meetings", words: /党员大会|支部大会/, months: 3, en: "quarter", zh: "季度" },
  { rule: "committee-meetings", words: /支委会|支部委员会(?!党员)/, months: 1, en: "month", zh: "月" },
] as const;

function* checkFrequency(meetings: Meeting[]): Iterable<Result> {
  const kindOf = ({ lines }: Meeting) =>
    [1, 4].map((count) => series.find(({ words }) => words.test(textOf(lines.slice(0, count))))).find(Boolean);
  for (const kind of series) {
    const { rule, words, months, en, zh } = kind;
    const held = meetings.filter((meeting) => kindOf(meeting) === kind);
    const recalled = findAll(
      held.flatMap(({ lines }) => lines),
      new RegExp(`上一?次[^。，]{0,4}(?:${words.source})[^。，]{0,24}`),
    );
    const days = [...held, ...recalled.map((line) => ({ day: dayIn(line), dayLine: line }))]
      .flatMap(({ day, dayLine }) => (day && dayLine ? [{ day, dayLine }] : []))
      .sort((a, b) => a.day.localeCompare(b.day));
    if (held.length > 0 && days.length < 2)
      yield gap(rule, "The file dates only one such meeting.", "文件中只有一次此类会议的日期。");
    const periodOf = (day: Day) => Math.floor((Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1) / months);
    for (const [at, { day, dayLine }] of days.entries()) {
      const before = days[at - 1]?.day;
      if (before && periodOf(day) - periodOf(before) > 1)
        yield flag(
          rule,
          spanOf(dayLine),
          `A whole ${en} between ${before} and ${day} has no meeting on record here.`,
          `${before}至${day}之间，有整个${zh}未见会议记录。`,
          { day },
        );
    }
  }
}

function* checkResolution({ lines, day }: Anatomy, { attendance, ballots, doubts }: MeetingValues): Iterable<Result> {
  const { all, voting } = attendance;
  const text = textOf(lines);
  // A number that could not be read may still be there.
  const isStated = (label: RegExp) => label.test(text);
  const parts: [found: unknown, en: string, zh: string][] = [
    [all.due ?? voting.due ?? isStated(/应(?:到|出席|参)/), "the number due to attend", "应到会有表决权的党员人数"],
    [
      all.present ?? voting.present ?? isStated(/实(?:到|际|出席|参)|全部到会|全员/),
      "the number present",
      "实到会有表决权的党员人数",
    ],
    [ballots.length + doubts.votes.length > 0 || /一致(?:同意|通过|赞成)|全票/.test(text), "the vote", "表决结果"],
    [day ?? lines.some((line) => /大会/.test(line.text) && dayIn(line)), "its date", "通过决议的日期"],
  ];
  for (const [found, en, zh] of parts)
    if (!found) yield flag("resolution", undefined, `The resolution does not give ${en}.`, `决议没有写明${zh}。`);
  const [signature] = findAll(
    lines.slice(-8),
    /书\s*记[^，。：:]{0,10}[：:].*|书\s*记(?:[（(]?签[名字章]|\s+[一-鿿]{2,3}(?=\s|$))/,
  );
  if (!signature)
    yield flag("resolution", undefined, "The resolution has no signature of the secretary.", "决议没有支部书记签名。");
  else if (/[：:][\s_＿]*$/.test(signature.text))
    yield gap(
      "resolution",
      "A signature by hand cannot be read from the text.",
      "支部书记的手写签名无法从文字中核对。",
    );
}

function bodyOf({ lines }: Meeting, type: TypeId, title: string): Body {
  const text = textOf(lines);
  const isCommittee = /支委会|委员会会议|党小组/.test(lines[0]?.text ?? "");
  const isGeneral = /党员大会|支部大会/.test(text) || (type === "branch-minutes" && !isCommittee);
  const admits = isGeneral && admitting.test(text) && !/转为(?:中共)?正式党员|按期转正|延长预备期/.test(text);
  if (type === "admission-resolution" || admits) return "admission";
  if (type !== "branch-minutes" && type !== "admission" && !branchWords.test(title)) return "other";
  return isCommittee ? "committee" : "branch";
}

/** `findValues` gives the numbers of one meeting from its lines. */
export async function checkMeetings(
  anatomy: Anatomy,
  type: TypeId,
  findValues: (lines: TextStretch[]) => Promise<MeetingValues>,
): Promise<Result[]> {
  const { lines, title } = anatomy;
  const isMinutes = type === "minutes" || type === "branch-minutes";
  // A meeting's summary is checked for any vote that it records, however it words the attendance.
  const sign = type.startsWith("summary") ? /应(?:到|出席)|表决|投票/ : /应(?:到|出席)/;
  const reportsMeeting = /^(?:admission|summary|resolution|request)/.test(type) && sign.test(textOf(lines));
  if (!isMinutes && !reportsMeeting && type !== "admission-resolution") return [];
  const meetings = isMinutes ? meetingsOf(lines) : [{ lines, day: anatomy.day }];
  const results = await Promise.all(
    meetings.map(async (meeting) => {
      const values = await findValues(meeting.lines);
      return [
        ...(type === "admission-resolution" ? checkResolution(anatomy, values) : []),
        ...(isMinutes ? checkElements(meeting, values, type) : []),
        ...checkVotes(meeting.lines, values, bodyOf(meeting, type, title)),
      ].map((result) => ("message" in result ? { ...result, day: meeting.day } : result));
    }),
  );
  return [...results.flat(), ...(type === "branch-minutes" ? checkFrequency(meetings) : [])];
}
