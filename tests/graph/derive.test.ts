import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findConflicts } from "@/lib/graph/conflicts";
import { mergeNodes, splitNode } from "@/lib/graph/edits";
import { expandNode } from "@/lib/graph/expand";
import { findNodes } from "@/lib/graph/find";
import type { Edit } from "@/lib/graph/model";
import { describeNode } from "@/lib/graph/nodes";
import { overviewOf } from "@/lib/graph/overview";
import { proseLinks } from "@/lib/graph/triples";
import { factOf, graphOf } from "./support";

function triplesOf(marked: string) {
  const { text, elements } = factOf(marked);
  return proseLinks(text, elements)
    .filter((link) => link.relation)
    .map(({ subject, relation, object }) => `${subject.text}|${relation}|${object.text}`);
}

describe("triples", () => {
  it.each([
    ["[Acme|o] acquired [Beta|o] in [2020|d].", ["Acme|acquired|Beta", "Acme|acquired Beta in|2020"]],
    ["In [2020|d], [Acme|o] hired [Ann Lee|p].", ["Acme|hired|Ann Lee"]],
    ["[Acme|o] does not own [Beta|o].", ["Acme|does not own|Beta"]],
    ["No [tenant] may keep [pets].", ["tenant|No…may keep|pets"]],
    ["[Acme|o] sells [nails], [screws] and [glue].", ["Acme|sells|nails", "Acme|sells|screws", "Acme|sells|glue"]],
    ["[Ann|p] and [Bo|p] founded [Acme|o].", ["Ann|founded|Acme", "Bo|founded|Acme"]],
    ["[Acme|o] sells [nails], and [Beta|o] sells [glue].", ["Acme|sells|nails", "Beta|sells|glue"]],
    ["[Acme|o] sells [nails] but not [glue].", ["Acme|sells|nails", "Acme|not|glue"]],
    ["The [capital] of [France|l] is [Paris|l].", ["France|capital is|Paris"]],
    ["[保证人]不再承担[保证责任]。", ["保证人|不再承担|保证责任"]],
    ["[承运人]对[旅客]不承担责任。", ["承运人|对…不承担责任|旅客"]],
    ["[星河公司|o]的[总部]位于[杭州|l]。", ["星河公司|总部位于|杭州"]],
    ["[承租人]损坏[房屋]的，应当支付[赔偿金]。", ["承租人|若损坏|房屋", "承租人|应当支付|赔偿金"]],
    ["[星河公司|o]（以下简称[星河]）成立于[2010年|d]。", ["星河公司|成立于|2010年"]],
    ["[台積電|o]生產[晶片]。", ["台積電|生產|晶片"]],
    ["[Acme|o] does not make, sell or lease [tools].", ["Acme|does not make, sell or lease|tools"]],
    ["[药店]不得有下列行为：销售[假药]。", ["药店|不得有下列行为：销售|假药"]],
    ["禁止下列行为：[员工]泄露[机密]。", ["员工|禁止下列行为…泄露|机密"]],
    ["[旅客]损坏[座椅]，[旅客]不得登上[列车]。", ["旅客|损坏|座椅", "旅客|不得登上|列车"]],
    ["未经[作者]同意，不得出版[手稿]。", []],
    ["[吉非替尼]：[吉非替尼]用于[肺癌]。", ["吉非替尼|用于|肺癌"]],
    ["[新药]用于[成人]，但是相对于[儿童]组，效果较弱。", ["新药|用于|成人"]],
    ["[银行]计提[减值]准备金。", []],
    ["[银行]把[利息]记入[账簿]中。", ["银行|把…记入账簿中|利息", "银行|把利息记入…中|账簿"]],
    ["[王明|p]担任[星河公司|o]董事。", ["王明|担任…董事|星河公司"]],
  ])("of %s are its own words", (text, triples) => expect(triplesOf(text)).toEqual(triples));

  it("keep a negation however long the wording is", () => {
    const filler = fc.array(fc.constantFrom("[tools]", "[old mills]", "near", "quickly", "with", "beside"), {
      maxLength: 14,
    });
    fc.assert(
      fc.property(filler, filler, (before, after) => {
        const text = `[Acme|o] said ${before.join(" ")} never ${after.join(" ")} sold [Zeta|o].`;
        expect(triplesOf(text).find((triple) => triple.endsWith("|Zeta"))).toContain("never");
      }),
    );
  });

  it("are derived from any text, and every node can be expanded", async () => {
    const word = fc.oneof(
      fc.constantFrom("constructor", "__proto__", "（", "）", "，", "的", " of ", "\n"),
      fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 }),
    );
    const fact = fc
      .array(fc.tuple(word, word), { maxLength: 6 })
      .map((pairs) => pairs.map(([a, b]) => `[${a}]${b}`).join(""));
    await fc.assert(
      fc.asyncProperty(fc.array(fact, { maxLength: 4 }), async (facts) => {
        const graph = graphOf([facts]);
        for (const { id } of (await overviewOf(graph, 50)).nodes)
          expect((await expandNode(graph, id, { offset: 0, limit: 5 }))?.node.id).toBe(id);
      }),
    );
  });
});

describe("the overview", () => {
  const namesIn = async (...facts: string[]) =>
    (await overviewOf(graphOf([facts]), 30)).nodes.map(({ name }) => name).sort();

  it("has no pronoun, no text's word for itself, and no unnamed company", async () => {
    expect(
      await namesIn(
        "[It] sells [nails] to [Acme|o].",
        "[This study] links [IT] to [Acme|o].",
        "[本法]规定[该公司|o]向[税务局|o]申报[本金]。",
        "[公司|o]向[税务局|o]缴纳[增值税]。",
      ),
    ).toEqual(["Acme", "IT", "nails", "增值税", "本金", "税务局"]);
  });

  it("keeps generic words where nothing else joins a small graph", async () => {
    expect(await namesIn("[甲方]支付[租金]。", "[乙方]交付[厂房]。")).toEqual(["乙方", "厂房", "甲方", "租金"]);
  });

  it("clusters topics and leaves generic words out", async () => {
    const topic = (names: string[]) =>
      names.flatMap((a, at) =>
        names.slice(at + 1).map((b) => `[${a}] affects [${b}] in the [system] as an [example].`),
      );
    const graph = graphOf([
      topic(["liver", "tumour", "biopsy", "surgery"]),
      topic(["lease", "tenant", "rent", "landlord"]),
    ]);
    const { nodes, more } = await overviewOf(graph, 8);
    const cluster = (id: string) =>
      nodes.filter((node) => node.cluster === nodes.find((one) => one.id === id)!.cluster);
    expect(
      cluster("rent")
        .map((node) => node.id)
        .sort(),
    ).toEqual(["landlord", "lease", "rent", "tenant"]);
    expect(cluster("liver")).toHaveLength(4);
    expect(more).toBe(true);
    expect(describeNode(graph, "example")).toBeUndefined();
    expect((await expandNode(graph, "rent", { offset: 0, limit: 9 }))?.nodes.at(-1)?.id).toBe("system");
  });

  it("joins a list's common values through some of its rows", async () => {
    const rows = Array.from({ length: 60 }, (_, at) => `[Ticket ${at}] went to [desk ${at % 20}].`);
    const { nodes, edges } = await overviewOf(graphOf([rows]), 9);
    expect(nodes.filter((node) => node.name.startsWith("desk"))).toHaveLength(3);
    expect(edges).toHaveLength(6);
  });

  it("is searched in any script, with the exact name first", async () => {
    const graph = graphOf([["[银行卡]属于[中国银行|o]。", "[银行卡]可以[挂失]。", "[银行]发放[贷款]。"]]);
    expect((await findNodes(graph, "銀行", 5)).map((node) => node.name)).toEqual(["银行", "银行卡", "中国银行"]);
    expect((await findNodes(graph, "银行", 5, ["organisation"])).map((node) => node.name)).toEqual(["中国银行"]);
  });
});

describe("conflicts", () => {
  const valuesOf = async (a: string, b: string) =>
    (await findConflicts(graphOf([[a], [b]]))).map(({ sides }) => sides.map((side) => side.value));

  it.each([
    ["[Acme|o] was founded in [1990|d].", "[ACME|o] was founded in [1992|d].", ["1990", "1992"]],
    ["[星河公司|o]成立于[2010年|d]。", "[星河公司|o]于[2012年|d]成立。", ["2010年", "2012年"]],
    [
      "[星河公司|o]成立于[2010年|d]，[注册资本]为[500万元|q]。",
      "[星河公司|o]的[注册资本]是[600万元|q]。",
      ["500万元", "600万元"],
    ],
    ["[Acme|o] has [500|q] [employees].", "[Acme|o] has [600|q] [employees].", ["500", "600"]],
    ["[试用期]为[30天|q]，[月薪]为[5000元|q]。", "[试用期]为[60天|q]，[月薪]为[5000元|q]。", ["30天", "60天"]],
    ["[董事人数]为[7|q]：其中三人独立。", "[董事人数]为[9|q]：其中三人独立。", ["7", "9"]],
    ["[Acme|o] is based in [Oslo|l].", "[Acme|o] is based in [Bergen|l].", ["Oslo", "Bergen"]],
  ])("are found between %s and %s", async (a, b, values) => expect(await valuesOf(a, b)).toEqual([values]));

  it("are found between a short name and its full name in verbatim facts", async () => {
    const facts = [
      "星河科技有限公司（以下简称星河科技）成立于2010年。",
      "星河科技总部位于杭州市。",
      "星河科技有限公司总部位于南京市。",
    ];
    expect(await findConflicts(graphOf([facts]))).toMatchObject([
      { subjectId: "星河科技有限公司", sides: [{ value: "杭州市" }, { value: "南京市" }] },
    ]);
  });

  it.each([
    ["In [2020|d], [Acme|o] earned [$5 million|q].", "In [2021|d], [Acme|o] earned [$6 million|q]."],
    ["[Acme|o] earned [$5 million|q] in [2020|d].", "[Acme|o] earned [$6 million|q] in [2021|d]."],
    ["[Acme|o] was founded in [1990|d].", "[Acme|o] was founded in [May 1990|d]."],
    ["[Acme|o] was founded in [1990|d].", "[Beta|o] was founded in [1992|d]."],
    ["[Acme|o] was founded in [1990|d].", "[Acme|o] was not founded in [1992|d]."],
    ["[试用期]为[三十日|q]。", "[试用期]为[30天|q]。"],
    ["[公司]成立于[2010年|d]。", "[公司]成立于[2012年|d]。"],
    ["[Acme|o] sells [nails].", "[Acme|o] sells [glue]."],
    ["[合同资产]组合[1|q]：[产品销售]", "[合同资产]组合[2|q]：[工程施工]"],
    ["[存货]批次[1|q]：[钢材]", "[存货]批次[2|q]：[水泥]"],
    ["[大桥]采用方案[1|q]。", "[大桥]采用方案[2|q]。"],
    ["[Acme|o] completed Phase [1|q].", "[Acme|o] completed Phase [2|q]."],
    ["[总资产][500万元|q]，[净利润][30万元|q]。", "[总资产][80万元|q]，[净利润][6万元|q]。"],
  ])("are not found between %s and %s", async (a, b) => expect(await valuesOf(a, b)).toEqual([]));
});

it("keeps every mention in exactly one node through any merges and splits", async () => {
  const documents = [["[Alpha] meets [ALPHA] and [Beta].", "[Gamma] meets [gamma] and [Delta]."]];
  const step = fc.tuple(fc.boolean(), fc.nat(9), fc.nat(9));
  await fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 8 }), async (steps) => {
      const edits: Edit[] = [];
      let graph = graphOf(documents);
      let { nodes } = await overviewOf(graph, 20);
      for (const [merges, a, b] of steps) {
        const [one, other] = [nodes[a % nodes.length]!, nodes[b % nodes.length]!];
        const { spellings } = (await expandNode(graph, one.id, { offset: 0, limit: 1 }))!;
        if (!merges && spellings.length === 1) continue;
        const change = merges
          ? mergeNodes(graph, [other.id], one.id)
          : splitNode(graph, one.id, spellings[b % spellings.length]!.name);
        edits.push(...change.edits);
        graph = graphOf(documents, edits);
        const expected = nodes.length + (merges ? -Number(one !== other) : 1);
        ({ nodes } = await overviewOf(graph, 20));
        expect(nodes).toHaveLength(expected);
        expect(nodes.map((node) => node.id)).toContain(change.id);
        expect(nodes.reduce((sum, node) => sum + node.mentions, 0)).toBe(6);
      }
    }),
  );
});
