import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildTimelines } from "@/lib/review/official/timeline";
import type { ValueChoice } from "@/lib/review/review";
import { blocksOf, review } from "./fixtures/review";

const head =
  "第五党支部党员大会会议记录\n时间：2026年10月16日\n地点：二楼会议室\n主持人：周海\n记录人：吴静\n议题：讨论方案\n";
const gradesOf = async (text: string) =>
  (await review(text)).findings.map(
    ({ rule, severity, title }) => `${rule.slice(9)} ${title!.zh.startsWith("待确认") ? "confirm" : severity}`,
  );

const timelineOf = (texts: string[], choices?: ValueChoice[]) =>
  buildTimelines(
    texts.map((text, at) => ({ id: `d${at}`, blocks: blocksOf(text) })),
    { off: [], custom: [] },
    choices,
  )[0]!;
const verdictOf = (texts: string[], rule: string, choices?: ValueChoice[]) =>
  timelineOf(texts, choices).intervals.find((interval) => interval.rule === `official.${rule}`)?.verdict;
const record = (text: string) => `关于周小雨同志入党情况的说明\n${text}`;

describe("minutes without a model", () => {
  it.each([
    [
      "an absence from something else",
      "应到15人，实到15人。\n周海同志通报：上月主题党日活动有3人请假，已补课。会议通过了下月活动方案，赞成15票。",
    ],
    [
      "two votes that name those against first",
      "应到15人，实到14人，请假1人。\n第一项：反对1票，弃权0票，赞成13票，通过。\n第二项：反对3票，弃权1票，赞成10票，通过。",
    ],
    [
      "the last meeting's numbers",
      "上次大会应到15人，实到6人，未能表决。\n本次应到15人，实到14人，请假1人。\n经表决，赞成12票，反对2票，通过。",
    ],
    [
      "a motion that was lost",
      "应到15人，实到14人，请假1人。\n方案一赞成5票，反对9票，未获通过。方案二赞成9票，反对5票，获得通过。",
    ],
    [
      "members on probation",
      "应到党员12人（含预备党员3人），实到9人（含预备党员3人），请假3人。\n经表决，赞成5票，反对1票，通过。",
    ],
    [
      "a table of votes",
      "应到15人，实到14人，请假1人。\n事项\t赞成\t反对\t结果\n购书\t13\t1\t通过\n出游\t4\t10\t未通过",
    ],
    ["a vote that names who cast it", "应到15人，实到12人，请假3人。\n到会正式党员中9人赞成、3人反对，通过。"],
    ["absentees by cause", "应到正式党员14人，实到11人，因病请假1人，出差2人；预备党员2人列席。\n赞成9票，通过。"],
  ])("raise nothing over %s", async (_, text) => expect(await gradesOf(head + text)).toEqual([]));

  it("counts written votes in an admission whose minutes do not name the general meeting", async () => {
    const votes = "应到13人，实到10人，请假3人。\n赞成6票，反对4票。另有书面意见2份。\n同意接收周小雨为预备党员。";
    expect(await gradesOf(head.replace("党员大会", "") + votes)).toEqual([]);
  });

  it("says that a summary's vote was not checked where it finds no attendance", async () => {
    const { unchecked } = await review(
      "第五党支部党员大会会议纪要\n2026年10月16日，支部召开党员大会，来了9人。\n经表决，赞成5票，通过。",
    );
    expect(unchecked.map(({ en }) => en).join()).toContain("The numbers due and present were not found");
  });

  it("passes no sum on written votes that nobody counted", async () =>
    expect(
      await gradesOf(`${head}应到15人，实到12人，请假3人。\n会前征求了书面意见。\n赞成12票，反对2票，通过。`),
    ).toEqual(["minutes-counts confirm"]));

  it("does not add a count of one vote to those of the next", async () => {
    const votes = "第一项多数赞同，弃权2票。\n接着讨论第二项。\n赞成10票，反对2票，通过。";
    expect(await gradesOf(`${head}应到12人，实到12人。\n${votes}`)).toEqual([
      "minutes-counts confirm",
      "majority confirm",
    ]);
  });

  it.each([
    [
      "应到人数\t实到人数\t缺席人数\n15\t6\t9\n经表决，赞成6票，反对0票，方案通过。",
      ["quorum error", "majority error"],
    ],
    ["应到15人，实到14人，请假1人。\n事项\t赞成\t反对\t结果\n购书\t7\t7\t通过", ["majority error"]],
    [
      "应到党员12人（含预备党员3人），实到7人（含预备党员3人），请假5人。\n经表决，赞成4票，通过。",
      ["quorum error", "majority error"],
    ],
    [
      "应到15人，实到14人，请假1人。\n经清点，实到7人。赞成7票，通过。",
      ["minutes-counts confirm", "quorum confirm", "majority confirm"],
    ],
    ["应到15人，实到15人。\n王强得赞成票11票，刘敏得赞成票6票，王强当选。", ["majority confirm"]],
    ["应到15人，实到7人，请假8人。\n到会党员一致同意。", ["quorum error", "majority error"]],
  ])("judge %j", async (text, grades) => expect(await gradesOf(head + text)).toEqual(grades));

  it("give a finding a title that says what is wrong", async () => {
    const { findings } = await review(`${head}应到9人，实到9人。\n经表决，赞成9票，反对2票，通过。`);
    expect(findings).toMatchObject([{ severity: "error", title: { zh: "到会人数或票数对不上" } }]);
  });

  it("judge any votes by their own counts, in whatever order the sides are named", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(fc.nat(14), fc.shuffledSubarray([0, 1, 2], { minLength: 3 })), {
          minLength: 1,
          maxLength: 4,
        }),
        async (votes) => {
          const lines = votes.map(
            ([inFavour, order]) =>
              `${order.map((side) => [`赞成${inFavour}票`, `反对${14 - inFavour}票`, "弃权0票"][side]).join("，")}，通过。`,
          );
          const short = votes.filter(([inFavour]) => inFavour < 8).map(() => "majority error");
          expect(await gradesOf(`${head}应到15人，实到14人，请假1人。\n${lines.join("\n")}`)).toEqual(short);
        },
      ),
    ));
});

describe("a dossier without a model", () => {
  const application = "入党申请书\n敬爱的党组织：\n我志愿加入中国共产党。\n申请人：周小雨\n2026年6月10日";
  const vetting = (family: string) =>
    `关于周小雨同志的政治审查报告\n周小雨，女，2009年5月出生，2026年6月10日申请入党。\n${family}\n第五党支部\n2026年12月2日`;

  it.each([
    "家庭主要成员：父亲周建军，1980年3月出生，中共党员；母亲王秀英，1982年8月出生，群众。",
    "父亲：周建军，男，务农。1980年3月出生。",
    "称谓\t姓名\t出生年月\n父亲\t周建军\t1980年3月",
    "培养联系人李建国同志，1975年2月出生。",
  ])("takes the applicant's own birth beside %j", (family) =>
    expect(verdictOf([application, vetting(family)], "age")).toBe("fail"),
  );

  it("takes a vetting report for a record of an admission", async () =>
    expect((await review(vetting(""))).documentType?.zh).toBe("发展党员材料"));

  it("takes no graduation for a birth", async () => {
    const text =
      "入党申请书\n敬爱的党组织：\n我叫李娜，女，汉族，1998年5月出生，2020年6月毕业于浙江大学，2020年8月参加工作。\n申请人：李娜\n2025年2月10日";
    expect(await gradesOf(text)).toEqual([]);
  });

  it("leaves two dates to be confirmed, and judges by the one that is chosen", async () => {
    const text = record("周小雨，2009年5月出生，2026年6月10日申请入党。\n出生年月：2005年5月");
    expect(await gradesOf(text)).toEqual(["age confirm"]);
    expect(timelineOf([text]).open).toMatchObject([
      { subject: "birth", candidates: [{ value: "2005-05" }, { value: "2009-05" }] },
    ]);
    const given = (value: string) => verdictOf([text], "age", [{ person: "周小雨", subject: "birth", value }]);
    expect(["2005-05", "2009-05", "1999-01"].map(given)).toEqual(["pass", "fail", "confirm"]);
  });

  it.each([
    ["interview", "2026年12月20日递交入党申请书，3月10日党支部派人与其谈话。", "confirm"],
    [
      "interview",
      "2026年6月1日填表。周小雨，1990年2月1日生，6月3日递交入党申请书，6月20日党支部派人与其谈话。",
      "pass",
    ],
    ["interview", "2025年3月1日参加工作。今年6月3日递交入党申请书，2026年6月20日党支部派人与其谈话。", "confirm"],
    ["interview", "2026年6月3日递交入党申请书。其2018年参加工作。6月20日党支部派人与其谈话。", "confirm"],
    ["interview", "2026年12月20日递交入党申请书，次年3月10日党支部派人与其谈话。", "fail"],
    [
      "approval",
      "2026年9月1日支部大会通过接收其为预备党员。经党委2026年10月8日会议研究，同意接收其为预备党员。",
      "pass",
    ],
    ["sponsors", "2026年9月1日被确定为发展对象。\n第一介绍人：王强\n第二介绍人：李梅", "pass"],
    ["sponsors", "2026年9月1日被确定为发展对象。\n入党介绍人：王强、李梅。李梅同志现为预备党员。", "fail"],
    [
      "course",
      "2026年9月1日被确定为发展对象。曾参加积极分子培训，共32学时。参加发展对象培训2天，每天8学时，共16学时。",
      "check",
    ],
    ["public-notice", "发展对象公示期自2027年7月7日起，至7月12日止。", "fail"],
    ["activist-year", "经推荐，支委会于2026年7月10日确定其为入党积极分子。2027年7月26日列为发展对象。", "pass"],
    ["sponsors", "2026年9月1日被确定为发展对象，介绍人王强、李梅均为正式党员。", "pass"],
    ["sponsors", "2026年9月1日被确定为发展对象，由正式党员王强介绍入党。", "fail"],
    [
      "sponsors",
      "2026年9月1日被确定为发展对象。\n介绍人情况：\n姓名\t政治面貌\n王强\t正式党员\n李梅\t预备党员",
      "fail",
    ],
    ["sponsors", "2026年9月1日被确定为发展对象。入党介绍人为车间正式党员王强。", "fail"],
    ["sponsors", "2026年9月1日被确定为发展对象。入党介绍人为本科室党员王强、二车间党员李梅。", "pass"],
    ["sponsors", "2026年9月1日被确定为发展对象。入党介绍人为努尔兰·哈力克、李梅。", "pass"],
    ["course", "二〇二七年九月七日至九日，她参加发展对象培训班。", "pass"],
    ["interview", "申请入党时间：2026年6月3日\n谈话时间：2026年7月8日\n谈话人：王强（1979年5月生）", "fail"],
  ])("judges %s in %j", (rule, text, verdict) => expect(verdictOf([record(text)], rule)).toBe(verdict));

  it("knows an applicant whose name has a dot in it", () =>
    expect(timelineOf(["发展党员登记表\n姓名：帕提古丽·热合曼\n申请入党时间：2026年6月3日"]).person).toBe(
      "帕提古丽·热合曼",
    ));
});
