import { countPattern, findAll, type Hit, piecesOf, type TextStretch, textBefore } from "@/lib/review/official/lines";
import { parseChineseNumber } from "@/lib/text/numerals";
import { findPersonNames } from "@/lib/text/person-names";
import { aboutAnotherMeeting, tabledCounts } from "./counts";
import type { Ballot, Count } from "./values";

const sides = ["inFavour", "against", "abstaining"] as const;
type Side = (typeof sides)[number];

const choice = "不赞成|不同意|赞成|赞同|同意|反对|弃权";
const vote = new RegExp(
  `(?<choice>${choice})(?:票数?|人数|的党员|的|者)?[：:为有共\\s]{0,3}(?<count>${countPattern}) ?(?:[票张]|[人名]?(?=$|[\\s，。；、,;（(）)]|${choice}))` +
    `|(?<first>${countPattern}) ?[票人名张](?:有表决权的?)?(?:正式)?(?:党员|委员|同志)?(?:均|全部|一致|全票)?(?:表示|投了?|举手)?(?<then>${choice})`,
);
const sideOf = (words: string): Side =>
  /弃权/.test(words) ? "abstaining" : /不|反对/.test(words) ? "against" : "inFavour";

const lost =
  /[未不没](?:有|获得?|予以?|能)?通过|未(?:超?过|达到?)[^。]{0,20}半|不足半|不予|不同意(?:接收|吸收|其|该)|暂缓|否决|暂不|落选|未能?当选/;
const carried = /通过|同意[^\d票人]|决定|接收|当选|形成决议/;

/** What the words after a count say came of it. */
function outcomeOf(text: string): Ballot["outcome"] {
  // In an election the result names the winners, who need not include this candidate.
  const [name] = /当选/.test(text) ? findPersonNames(text) : [];
  if (name) return text.includes(text.slice(name.start, name.end), name.end) ? "carried" : "unknown";
  const [first] = text.split(/(?<=。)/).filter((sentence) => lost.test(sentence) || carried.test(sentence));
  return first === undefined ? "unknown" : lost.test(first) ? "lost" : "carried";
}

/** Written votes, and what follows 其中, are a part of some total. */
function isSubtotal(hit: Hit, hasTotal: boolean): boolean {
  const clause = textBefore(hit, 24)
    .split(/[，。；]/)
    .at(-1)!
    .replace(/[（(][^）)]*[）)]/g, "");
  return !/共|合计|计入/.test(clause) && (/书面/.test(clause) || (hasTotal && /其中/.test(clause)));
}

interface Tally extends Partial<Record<Side, Count>> {
  words: string;
  includesWritten?: boolean;
}

const startOfClause = (hit: Hit) => hit.index - /[^，、：,\d票]*$/.exec(textBefore(hit, 20))![0].length;

/** The counts of one sentence. A side that is counted again starts another vote, unless it is the sum with written votes. */
function talliesIn(sentence: TextStretch): Tally[] {
  const tallies: (Tally & { from: number })[] = [];
  for (const hit of findAll([sentence], vote)) {
    if (isSubtotal(hit, tallies.length > 0)) continue;
    const side = sideOf(hit.groups.choice ?? hit.groups.then!);
    const isSum = side === "inFavour" && /合计|共计|总计|计入/.test(textBefore(hit, 10));
    if (!tallies[0] || (tallies.at(-1)![side] && !isSum))
      tallies.push({ words: "", from: tallies[0] ? startOfClause(hit) : 0 });
    Object.assign(
      tallies.at(-1)!,
      { [side]: { value: parseChineseNumber(hit.groups.count ?? hit.groups.first!) ?? 0, at: hit } },
      isSum && { includesWritten: true },
    );
  }
  return tallies.map(({ from, ...tally }, at) => ({
    ...tally,
    words: sentence.text.slice(from, tallies[at + 1]?.from),
  }));
}

const longestOutcome = 300;

/** The votes of a meeting, and the counts of votes that could not be given to a side. */
export function readBallots(lines: TextStretch[]): { ballots: Ballot[]; unread: TextStretch[] } {
  const tallies: Tally[] = [];
  const unread: TextStretch[] = [];
  const tabled = tabledCounts(lines, new RegExp(choice));
  let followsCounts = false;
  for (const line of lines) {
    const cells = tabled.get(line);
    if (cells) {
      const counts = cells
        .filter(({ label }) => !/书面/.test(label))
        .map(({ label, ...count }) => [sideOf(label), count]);
      tallies.push({ ...Object.fromEntries(counts), words: `${line.text}。` });
      followsCounts = true;
      continue;
    }
    for (const sentence of piecesOf(line, /[^。；]+[。；]?/g)) {
      if (aboutAnotherMeeting(sentence.text.split(/\d+ ?票/)[0]!)) continue;
      const [open, found] = [tallies.at(-1), talliesIn(sentence)];
      const [first] = found;
      const isSum = first?.includesWritten && open;
      // A form gives each side a line of its own. After any other sentence, a count may be of another vote.
      const continues = first && open && followsCounts && sides.every((side) => !first[side] || !open[side]);
      followsCounts = first !== undefined;
      if (isSum || continues) Object.assign(open, found.shift(), { words: open.words + first.words });
      else if (!first && open && open.words.length < longestOutcome) open.words += sentence.text;
      tallies.push(...found);
      if (!first && !/书面|[发收]/.test(sentence.text))
        unread.push(...findAll([sentence], new RegExp(`${countPattern} ?票|得票`)));
    }
  }
  const ballots = tallies.flatMap(({ inFavour, against, abstaining, includesWritten, words }): Ballot[] => {
    if (!inFavour) return [];
    const outcome = outcomeOf(words.replace(new RegExp(vote, "g"), ""));
    return [{ inFavour, against: against?.value, abstaining: abstaining?.value, outcome, includesWritten }];
  });
  const oneSided = tallies.flatMap(({ inFavour, against, abstaining }) =>
    inFavour ? [] : ((against ?? abstaining)?.at ?? []),
  );
  return { ballots, unread: [...unread, ...oneSided] };
}

/** Absentees' written votes, which the minutes may or may not have put in the total. */
export function readWrittenVotes(lines: TextStretch[]): { count?: number; included: boolean } | undefined {
  const [hit] = findAll(lines, /[^。；]{0,40}书面[^。；]{0,40}/).filter(
    ({ text }) =>
      /意见|票|赞成|同意/.test(text) &&
      !/[未无没]有?(?:提交|提出)?书面|书面(?:请假|汇报|报告|材料)(?!.*书面)/.test(text),
  );
  if (!hit) return undefined;
  const clause = hit.text.split("，").find((words) => words.includes("书面"))!;
  const counts = [...clause.matchAll(new RegExp(`(${countPattern}) ?[人名票份位]`, "g"))];
  const nearest = counts.find(({ index }) => index > clause.indexOf("书面")) ?? counts.at(-1);
  return {
    count: nearest && parseChineseNumber(nearest[1]!),
    included: /(?<!不)(?:含|其中|包括|连同|计入)[^）)]{0,20}书面/.test(hit.text),
  };
}
