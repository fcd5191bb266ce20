import { afterAll, beforeAll, expect, test } from "vitest";
import { daysIn, showHoliday } from "@/components/review/calendar-days";
import { workingDaysOf } from "@/lib/review/official/calendar";
import { type App, startApp } from "@/tests/support/app";

let app: App;
beforeAll(async () => void (app = await startApp()));
afterAll(() => app.stop());

const added = { year: 2040, holidays: [{ from: "2040-05-01", to: "2040-05-03" }], workdays: ["2040-05-05"] };

test("working days are counted across the new year and the Spring Festival of 2027", () => {
  expect(workingDaysOf()("2026-12-28", "2027-01-04")).toBe(5);
  expect(workingDaysOf()("2027-01-31", "2027-02-14")).toBe(6);
});

test("a year that an administrator adds decides a notice, and outlives a change of the rules", async () => {
  const { id } = await app.process("公示.md", "# 张某同志入党情况说明\n\n发展对象公示时间为2040年4月30日至5月5日。");
  async function notice() {
    const [{ intervals }] = (await app.get(`/timelines?documentIds=${id}`)).timelines;
    return intervals.find(({ rule }: { rule: string }) => rule === "official.public-notice");
  }
  expect(await notice()).toMatchObject({ verdict: "unchecked" });
  await app.put("/calendar", { years: [added] });
  await app.put("/rules", { off: [], custom: [] });
  expect(await notice()).toMatchObject({ verdict: "fail", message: expect.stringContaining("has 3 working days") });
});

test.each([
  [[{ ...added, year: 2042 }], "is not in 2042"],
  [[{ ...added, workdays: ["2040-05-02"] }], "both as a holiday"],
  [[{ ...added, holidays: [{ from: "2040-05-03", to: "2040-05-01" }] }], "ends before it starts"],
  [[added, added], "given twice"],
])("a calendar that contradicts itself is refused (%#)", (years, cause) =>
  expect(app.put("/calendar", { years })).rejects.toThrow(cause),
);

test.each([
  ["5月1日（周一）至5日（周五）放假调休", ["2040-05-01 ~ 2040-05-05"], []],
  ["2039-12-31 ~ 1-2", ["2039-12-31 ~ 2040-01-02"], []],
  ["5月1日-5日", ["2040-05-01 ~ 2040-05-05"], []],
  ["1. ５月１号—５号", ["2040-05-01 ~ 2040-05-05"], []],
  ["5月1日、5月5日", ["2040-05-01", "2040-05-05"], []],
  ["5月1日至5日放假，5月6日上班", ["2040-05-01 ~ 2040-05-05"], ["2040-05-06"]],
  [
    "二、春节：2月11日（农历除夕、周六）至18日（周六）放假调休，共8天。2月5日（周日）、19日（周日）上班。",
    ["2040-02-11 ~ 2040-02-18"],
    ["2040-02-05", "2040-02-19"],
  ],
])("the days of %s are read", (line, holidays, workdays) => {
  const days = daysIn(line, 2040, "holidays")!;
  expect([days.holidays.map(showHoliday), days.workdays]).toEqual([holidays, workdays]);
});

test.each(["2-30", "春节", "5日", "5-1 ~ 5"])("the holiday %s is refused", (line) =>
  expect(daysIn(line, 2040, "holidays")).toBeUndefined(),
);

test("worked days are listed one by one", () => {
  expect(daysIn("5月5日、6日", 2040, "workdays")).toEqual({ holidays: [], workdays: ["2040-05-05", "2040-05-06"] });
  expect(daysIn("5-5 ~ 5-13", 2040, "workdays")).toBeUndefined();
});
