import { doubt, flag, gap, type Result } from "@/lib/review/official/flag";
import { spanOf, type TextStretch, textOf } from "@/lib/review/official/lines";
import type { RuleName } from "@/lib/review/official/rules";
import type { Attendance, Ballot, Count, MeetingValues } from "./values";

/** The body that votes. The charter of any but a Party branch is unknown, so only its sums are checked. */
export type Body = "branch" | "committee" | "admission" | "other";

const unanimous = /一致(?:同意|通过|赞成)|全票/;
const adjourned = /改期|延期(?:召开|举行|表决)|[不未](?:进行|予|作)?表决|另行(?:召开|表决)|择期/;

function unclear(rule: RuleName, places: TextStretch[]): Result {
  const quotes = [...new Set(places.map(({ text }) => `“${text}”`))].slice(0, 4);
  return doubt(
    rule,
    spanOf(places[0]!),
    `It is not certain which numbers apply: ${quotes.join(", ")}.`,
    `无法确定应以哪些数字为准：${quotes.join("")}。`,
  );
}

function* checkSums({ all, voting }: Attendance): Iterable<Result> {
  // In 应到会有表决权的党员12人，实到9人 both numbers are of voting members.
  const groups = [
    all,
    voting,
    { due: all.due ? undefined : voting.due, present: voting.present ? undefined : all.present },
  ];
  const pairs = groups.flatMap(({ due, present }) => (due && present ? { due, present } : []));
  const crowded = pairs.find(({ due, present }) => present.value > due.value);
  if (crowded) {
    const { due, present } = crowded;
    return yield flag(
      "minutes-counts",
      spanOf(present.at),
      `${present.value} were present, but only ${due.value} were due.`,
      `实到${present.value}人，多于应到的${due.value}人。`,
    );
  }
  const absent = all.absent.length > 0 ? all.absent : voting.absent;
  if (!pairs[0] || !absent[0]) return;
  // Absentees are given as a total, by cause, or both.
  const sumOf = (counts: Count[]) => counts.reduce((sum, { value }) => sum + value, 0);
  const totals = [absent[0].value, sumOf(absent), sumOf([...all.absent, ...voting.absent])];
  if (pairs.some(({ due, present }) => totals.includes(due.value - present.value))) return;
  const { due, present } = pairs[0];
  const [en, zh] = [
    `${present.value} present and ${absent.map(({ value }) => value).join(" + ")} absent do not make the ${due.value} due.`,
    `实到${present.value}人加缺席${absent.map(({ value }) => value).join("人、")}人，不等于应到的${due.value}人。`,
  ];
  // Where too few are accounted for, others may be named without a number.
  yield flag("minutes-counts", spanOf(absent[0].at), en, zh, {
    severity: present.value + sumOf(absent) < due.value ? "warning" : undefined,
  });
}

interface Electorate {
  due: number;
  present: Count;
  /** It is an upper limit, since only those present were split into members with and without a vote. */
  isLimit: boolean;
}

function electorateOf({ all, voting }: Attendance): Electorate | undefined {
  const [due, present] = (["due", "present"] as const).map((role) =>
    (all[role]?.value ?? Infinity) < (voting[role]?.value ?? Infinity) ? all[role] : voting[role],
  );
  if (!due || !present) return undefined;
  const voteless = !voting.due && voting.present && all.present ? all.present.value - voting.present.value : 0;
  return { due: due.value - voteless, present, isLimit: voteless > 0 };
}

const writtenVotes = ({ written }: Ballot, { due, present }: Electorate) =>
  written === null ? Math.max(0, due - present.value) : (written ?? 0);

function* checkBallotSums(ballots: Ballot[], electorate: Electorate): Iterable<Result> {
  for (const ballot of ballots) {
    const { inFavour, against = 0, abstaining = 0, voters = electorate.present } = ballot;
    const [cast, most] = [inFavour.value + against + abstaining, voters.value + writtenVotes(ballot, electorate)];
    if (cast > most)
      yield flag(
        "minutes-counts",
        spanOf(inFavour.at),
        `${cast} votes were cast by ${most} voters.`,
        `票数合计${cast}票，多于参加表决的${most}人。`,
      );
    else if (cast > voters.value && ballot.written === null)
      yield doubt(
        "minutes-counts",
        spanOf(inFavour.at),
        `${cast} votes were cast with ${voters.value} voters present. It is not said how many were written votes.`,
        `票数合计${cast}票，多于到会的${voters.value}人，且未写明书面意见的票数。`,
      );
  }
}

function* checkQuorum(rule: RuleName, { due, isLimit }: Electorate, present: Count, body: Body): Iterable<Result> {
  if (present.value * 2 > due) return;
  const at = spanOf(present.at);
  const [en, zh] = [
    `${present.value} of ${due} voting members were present`,
    `有表决权的党员应到${due}人，实到${present.value}人`,
  ];
  if (isLimit) yield doubt(rule, at, `${en}, if all who were absent have a vote.`, `如缺席者均有表决权，则${zh}。`);
  else if (present.value * 2 === due && body !== "admission")
    yield doubt(
      rule,
      at,
      `${en}: exactly half, which is for a person to judge.`,
      `${zh}，恰为半数，是否符合“半数以上”请人工判断。`,
    );
  else yield flag(rule, at, `Only ${en}.`, `${zh}，未超过半数。`, { severity: severityFor(body) });
}

/** Article 11 is written for the general meeting, and a committee follows it only by custom. */
const severityFor = (body: Body) => (body === "committee" ? "warning" : undefined);

function* checkMajority(rule: RuleName, ballots: Ballot[], electorate: Electorate, body: Body): Iterable<Result> {
  const { due, isLimit } = electorate;
  for (const ballot of ballots) {
    const { inFavour, outcome, includesWritten, written } = ballot;
    const most = inFavour.value + (includesWritten || body !== "admission" ? 0 : writtenVotes(ballot, electorate));
    if (outcome === "lost" || inFavour.value * 2 > due || (most * 2 > due && written !== null)) continue;
    const at = spanOf(inFavour.at);
    const count = most * 2 > due ? inFavour.value : most;
    const [en, zh] = [
      `${count} in favour is not more than half of the ${due} due to attend.`,
      `赞成${count}票，未超过应到会有表决权党员${due}人的半数。`,
    ];
    if (most * 2 > due)
      yield doubt(rule, at, `${en} The written votes are not counted.`, `${zh}书面意见的票数未写明。`);
    else if (outcome === "unknown")
      yield doubt(rule, at, `${en} It is not said whether the motion passed.`, `${zh}未写明是否通过。`);
    else if (isLimit)
      yield doubt(rule, at, `${en} Some of those absent may have no vote.`, `${zh}缺席者中可能有人没有表决权。`);
    else yield flag(rule, at, en, zh, { severity: severityFor(body) });
  }
}

export function* checkVotes(
  lines: TextStretch[],
  { attendance, ballots, doubts }: MeetingValues,
  body: Body,
): Iterable<Result> {
  const text = textOf(lines);
  const [quorum, majority] =
    body === "admission" ? (["admission-quorum", "admission-vote"] as const) : (["quorum", "majority"] as const);
  const hasVote = ballots.length > 0 || /表决|通过|决定|决议|同意/.test(text);
  const voteRules: RuleName[] = hasVote && body !== "other" ? [quorum, majority] : [];
  if (doubts.attendance.length > 0)
    return yield* ["minutes-counts" as const, ...voteRules].map((rule) => unclear(rule, doubts.attendance));

  yield* checkSums(attendance);
  const electorate = electorateOf(attendance);
  if (!electorate) {
    const rules: RuleName[] = hasVote ? ["minutes-counts", quorum, majority] : [];
    return yield* rules.map((rule) =>
      gap(rule, "The numbers due and present were not found.", "未找到应到和实到人数。"),
    );
  }
  yield* checkBallotSums(ballots, electorate);
  if (doubts.votes.length > 0)
    yield* ["minutes-counts" as const, ...voteRules.slice(1)].map((rule) => unclear(rule, doubts.votes));
  if (!hasVote) return;
  if (body === "other")
    return yield gap(
      quorum,
      "This is not a Party branch, so its own charter decides the quorum and majority.",
      "这不是党支部的会议，到会和通过的比例以其章程或议事规则为准。",
    );

  if (ballots.length === 0 && adjourned.test(text)) return;
  const [fewest = electorate.present] = ballots
    .map(({ voters = electorate.present }) => voters)
    .sort((a, b) => a.value - b.value);
  yield* checkQuorum(quorum, electorate, fewest, body);
  const isUncounted = ballots.length === 0 && doubts.votes.length === 0;
  // Everyone present was in favour.
  if (isUncounted && unanimous.test(text))
    yield* checkMajority(majority, [{ inFavour: electorate.present, outcome: "carried" }], electorate, body);
  else if (isUncounted) yield gap(majority, "No count of votes was found.", "未找到赞成票数。");
  else yield* checkMajority(majority, ballots, electorate, body);
}
