import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { compareBlocks } from "@/lib/compare/compare";
import { isListed, isMinor, passageOf, placeOf, rankChanges } from "@/lib/compare/model";
import { partsOf } from "@/lib/compare/parts";
import { blocksOf, compareLines, edited, outline, revisions } from "./support";

const rent = "承租人应当在每月五日前向出租人支付当月租金。";
const repair = "房屋及其附属设施的自然损耗由出租方负责维修。";
const pets = "未经邻居书面同意，任何人不得在公共区域饲养动物。";
const notice = "合同期满需要续订的，提前三十日以书面形式通知对方。";
const law = (...texts: string[]) => texts.map((text, at) => `第${"一二三四五六"[at]}条 ${text}`);
const editsOf = (old: string, next: string) => edited(compareLines([old], [next]));

describe("whatever was done to a document", () => {
  it("its changes, applied to the old text, give the new text", () => {
    fc.assert(
      fc.property(revisions, ([old, next]) => {
        const changes = compareLines(old, next);
        for (const change of changes) {
          const applied = change.edits.reduceRight(
            (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end),
            passageOf(change.old),
          );
          expect(applied).toBe(passageOf(change.new));
          if (!isListed(change)) expect(passageOf(change.old).replace(/\s/g, "")).toBe(applied.replace(/\s/g, ""));
        }
        for (const [side, lines] of [
          ["old", old],
          ["new", next],
        ] as const) {
          const parts = changes.flatMap((change) => change[side]).sort((a, b) => a.index - b.index);
          expect(passageOf(parts).replace(/\s/g, "")).toBe(lines.map((line) => line.replace(/^# |\s/g, "")).join(""));
        }
      }),
    );
  });

  it("it has no change against itself", () => {
    fc.assert(fc.property(revisions, ([, lines]) => void expect(outline(compareLines(lines, lines))).toEqual([])));
  });
});

describe("articles", () => {
  it("are one part each, with their paragraphs and items", () => {
    const parts = partsOf(
      blocksOf(["第一章 总则", `第一条 ${rent}`, "（一）现金；", "第五条规定的除外。", `第二条${repair}`]),
    );
    expect(parts.map(({ title, text }) => [title, text])).toEqual([
      ["第一章 总则", "第一章 总则"],
      ["第一条", `${rent}\n（一）现金；\n第五条规定的除外。`],
      ["第二条", repair],
    ]);
  });

  it("are cut apart where one ran into the next, but not at a reference", () => {
    const parts = partsOf(blocksOf([`第一条 ${rent}第五条 除外。第二条 ${repair}`]));
    expect(parts.map(({ text }) => text)).toEqual([`${rent}第五条 除外。`, repair]);
  });

  it("that cross a page are opened at the page of the change", () => {
    const old = blocksOf([`第一条 ${repair}`, notice + rent]);
    const next = blocksOf([`第一条 ${repair}`, notice + rent.replace("五", "十")]);
    next[1]!.places = [1, 2].map((page) => ({ start: (page - 1) * notice.length, end: page * notice.length, page }));
    const [change] = compareBlocks(old, next);
    expect([placeOf(change!, "old"), placeOf(change!, "new")]).toMatchObject([
      { page: 1, blockId: "1.1" },
      { page: 2, blockId: "1.1" },
    ]);
  });

  it("are renumbered by an insertion, and so is a reference to them", () => {
    const changes = compareLines(
      law(rent, repair, "违反第二条的，赔偿损失。"),
      law(rent, pets, repair, "违反第三条的，赔偿损失。"),
    );
    expect(outline(changes)).toEqual(["第二条: added", "第二条 → 第三条: renumbered", "第三条 → 第四条: renumbered"]);
    expect(changes.map(({ kind }) => kind)).toEqual(["same", "added", "same", "changed"]);
    expect(changes.map(isMinor)).toEqual([false, false, true, true]);
  });

  it.each([
    ["第一条、第二条", "第二条、第三条"],
    ["第一条和第二条", "第二条和第三条"],
    ["第一条至第二条", "第二条至第三条"],
  ])("are only renumbered when the list %s follows them to %s", (old, next) => {
    const changes = compareLines(
      law(rent, repair, `违反${old}的，赔偿损失。`),
      law(pets, rent, repair, `违反${next}的，赔偿损失。`),
    );
    expect(changes.at(-1)!.categories).toEqual(["numbering"]);
  });

  it("show no edit in a reference that was left behind, and a change in one that was added", () => {
    const editsTo = (next: string) =>
      edited(
        compareLines(
          law(rent, repair, "违反第一条、第二条的，赔偿损失。"),
          law(pets, rent, repair, `违反${next}的，赔偿损失。`),
        ).slice(-1),
      ).slice(1);
    expect(editsTo("第一条、第二条")).toEqual([]);
    expect(editsTo("第一条、第二条、第三条")).toContainEqual(expect.stringMatching(/figure$/));
  });

  it("that point to another article than before have a change that cannot be hidden", () => {
    const changes = compareLines(
      law(rent, repair, "违反第一条的，赔偿损失。"),
      law(rent, repair, "违反第二条的，赔偿损失。"),
    );
    expect(edited(changes)).toEqual(["第一条>第二条 figure"]);
  });

  it("are followed when they move and change", () => {
    const changes = compareLines(law(rent, repair, pets, notice), law(repair, pets, notice, rent.replace("五", "十")));
    expect(outline(changes).at(-1)).toBe("第一条 → 第四条: moved changed renumbered");
    expect(changes.filter(({ moved }) => moved)).toHaveLength(1);
  });

  it("are split and merged, even across others", () => {
    const [whole, apart] = [law(rent + pets, repair, notice), law(rent, repair, notice, pets)];
    expect(outline(compareLines(whole, apart))).toEqual([expect.stringMatching(/^第一条 → 第一条, 第四条: split/)]);
    expect(outline(compareLines(apart, whole))).toEqual([expect.stringMatching(/^第一条, 第四条 → 第一条: merged/)]);
  });

  it("that share only a number are not paired", () => {
    expect(outline(compareLines(law(rent, repair), law(rent, pets)))).toEqual(["第二条: removed", "第二条: added"]);
  });
});

describe("words", () => {
  it.each([
    [rent, rent.replace("应当", "可以"), "应当>可以 obligation"],
    [rent, rent.replace("当月", "次月"), "当>次 wording"],
    [notice, notice.replace("三十", "三十五"), "三十>三十五 figure"],
    [notice.replace("三十", "十五"), notice.replace("三十", "十"), "十五>十 figure"],
    ["处一万元以上十万元以下罚款。", "处一万元以上一百万元以下罚款。", "十万>一百万 figure"],
    ["合同总价为人民币壹万伍仟元整。", "合同总价为人民币壹万捌仟元整。", "壹万伍仟>壹万捌仟 figure"],
    ["违约金为价款的百分之三点五。", "违约金为价款的百分之三点八。", "三点五>三点八 figure"],
    [notice, notice.replace("，", "；"), "，>； punctuation"],
    ["本办法自2024年1月1日起施行。", "本办法自2024年7月1日起施行。", "1>7 date"],
    ["The tenant may repaint it.", "The tenant must repaint it.", "may>must obligation"],
    ["The tenant may repaint it.", "The tenant may not repaint it.", ">not  obligation"],
    ["The tenant repaints it.", "The tenants repaints it.", "tenant>tenants wording"],
    ["The fee is 1.5 in all.", "The fee is 15 in all.", "1.5>15 figure"],
    ["The margin was 5 in all.", "The margin was -5 in all.", ">- figure"],
    ["The margin was 5 in all.", "The margin was 5% in all.", ">% figure"],
    ["30 days are allowed for it.", "60 days are allowed for it.", "30>60 figure"],
    ["1.5 million is paid in all.", "2.5 million is paid in all.", "1.5>2.5 figure"],
    ["2.1 The fee is due.", "3.1 The fee is due.", "2.1>3.1 numbering"],
    ["1.5万元由承租人支付。", "2.5万元由承租人支付。", "1.5>2.5 figure"],
    ["He is now here today.", "He is nowhere today.", "now here>nowhere wording"],
  ])("%s → %s", (old, next, edit) => expect(editsOf(old, next)).toEqual([edit]));

  it("that are spaced or cut into paragraphs differently have not changed", () => {
    const next = ["# 第一章　总　则", rent.slice(0, 9), rent.slice(9) + repair, "满 30 日"];
    expect(outline(compareLines(["# 第一章 总则", rent, repair, "满30日"], next))).toEqual([]);
  });

  it("of a new paragraph borrow nothing from the one after it", () => {
    const changes = compareLines(law(rent), ["第一条 押金由承租人缴纳。", rent]);
    expect(edited(changes)).toEqual([">押金由承租人缴纳。\n wording"]);
  });

  it("that are struck out do not count", () => {
    const [block] = blocksOf(["Pay in 3045 days."]);
    const struck = { ...block!, marks: [{ type: "struck" as const, start: 7, end: 9 }] };
    expect(edited(compareBlocks(blocksOf(["Pay in 30 days."]), [struck]))).toEqual(["30>45 figure"]);
  });

  it("stay in their section when a figure takes the value of its twin in another", () => {
    const policy = (a: number, b: number) => [
      "# Full-time",
      `Leave is ${a} days a year.`,
      "# Part-time",
      `Leave is ${b} days a year.`,
    ];
    expect(edited(compareLines(policy(20, 12), policy(12, 10)))).toEqual(["20>12 figure", "12>10 figure"]);
  });

  it("are found in a passage of any length", () => {
    const sentences = Array.from({ length: 3_000 }, (_, at) => `Lot ${at} is sold.`).join(" ");
    expect(editsOf(sentences, sentences.replace("Lot 1500 is", "Lot 1500 was"))).toEqual(["is>was wording"]);
  });

  it("rank figures and obligations first, and punctuation last", () => {
    const next = law(pets.replace("，", "、"), repair.replace("维修", "修理"), rent.replace("应当", "可以"));
    expect(rankChanges(compareLines(law(pets, repair, rent), next))).toEqual([2, 1, 0]);
  });
});

describe("tables", () => {
  const table = (...rows: string[]) => [rows.join("\n").replaceAll(",", "\t")];
  const cellsOf = (old: string[], next: string[]) => compareLines(old, next).flatMap(({ cells = [] }) => cells);
  const rates = table("City,Room,Meals", "Leeds,90,30", "York,80,25", "Bath,95,35");

  it("are compared by row and cell, in whatever order the rows stand", () => {
    const next = table("City,Room,Meals", "Bath,99,39", "Leeds,90,30", "Hull,60,20", "York,80,25");
    expect(outline(compareLines(rates, next))).toEqual([": moved changed", ": added"]);
    expect(cellsOf(rates, next)).toEqual([
      { column: "Room", old: "95", new: "99" },
      { column: "Meals", old: "35", new: "39" },
    ]);
  });

  it("keep their other columns when one is inserted", () => {
    const next = table("City,Taxi,Room,Meals", "Leeds,9,90,30", "York,80,80,25", "Bath,7,95,35");
    expect(cellsOf(rates, next)).toEqual(
      ["Taxi", "9", "80", "7"].map((text) => ({ column: "Taxi", old: null, new: text })),
    );
  });

  it("show a value that slid into the next cell", () => {
    const changes = compareLines(table("Item,Debit,Credit", "Rent,500,"), table("Item,Debit,Credit", "Rent,,500"));
    expect(changes[1]).toMatchObject({ kind: "changed", categories: ["figure"], cells: [{ new: "" }, { new: "500" }] });
  });

  it("are one table across the blocks that hold them", () => {
    const [first, second] = blocksOf([
      ...table("City,Room,Meals", "Leeds,90,30"),
      ...table("City,Room,Meals", "York,80,25", "Bath,95,35"),
    ]);
    second!.table!.continues = true;
    expect(outline(compareBlocks(blocksOf(rates), [first!, second!]))).toEqual([]);
  });
});
