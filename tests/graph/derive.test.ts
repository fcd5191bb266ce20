import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { findConflictCandidates } from "@/lib/graph/conflicts/candidates";
import { mergeNodes, splitNode } from "@/lib/graph/edits";
import { expandNode } from "@/lib/graph/expand";
import { findNodes } from "@/lib/graph/find";
import type { Edit } from "@/lib/graph/model";
import { describeNode } from "@/lib/graph/nodes";
import { overviewOf } from "@/lib/graph/overview";
import { factsOf } from "@/lib/graph/edges";
import { findNamePairs } from "@/lib/graph/names/pairs";
import { keyOfLabel, wordRelation } from "@/lib/graph/relations";
import { graphOf, related, type Written } from "./support";

const edgesOf = async (graph: ReturnType<typeof graphOf>, id: string) =>
  (await expandNode(graph, id, { offset: 0, limit: 20 }))!.edges;

describe("edges", () => {
  it("only say 'named with' where no model or table gave a relation", async () => {
    const graph = graphOf([["[买受人]未支付[价款]的，[出卖人]可以解除[合同]。"]]);
    expect((await edgesOf(graph, "买受人")).map(({ relation }) => relation)).toEqual(["", "", ""]);
  });

  it("are one for each distinct relation, each with its own facts", async () => {
    const graph = graphOf([
      [
        related("[承运人]不得加收[票款]。", "加收", { modality: "may", negated: true }),
        related("旅客无票的，[承运人]可以加收[票款]。", "加收", { modality: "may", condition: "旅客无票" }),
        related("旅客越级的，[承运人]可以加收[票款]。", "加收", { modality: "may", condition: "旅客越级" }),
        related("提级时[承运人]也不得加收[票款]。", "加收", { modality: "may", negated: true }),
        related("[票款]归[承运人]。", "属于"),
      ],
    ]);
    const described = [];
    for (const { id: edge, source, target, relation, condition } of await edgesOf(graph, "票款")) {
      const { facts } = await factsOf(graph, { id: source, other: target, edge, offset: 0, limit: 9 });
      described.push([source, relation, condition, facts.map(({ factId }) => factId).join()]);
    }
    expect(described).toEqual([
      ["承运人", "不得加收", undefined, "f0,f3"],
      ["承运人", "可以加收", "旅客无票", "f1"],
      ["承运人", "可以加收", "旅客越级", "f2"],
      ["票款", "属于", undefined, "f4"],
    ]);
  });

  it.each([
    [{ type: "pays", negated: false, modality: "must" }, "must pay"],
    [{ type: "has", negated: true }, "does not have"],
    [{ type: "is part of", negated: true }, "is not part of"],
    [{ type: "access", negated: true, modality: "may" }, "may not access"],
    [{ type: "有", negated: true }, "没有"],
    [{ type: "收购", negated: false, modality: "planned" }, "拟收购"],
  ] as const)("word %o as %s", (relation, wording) => expect(wordRelation(relation)).toBe(wording));

  it("share a label that differs only in grammar, or that the collection lists as an alias", async () => {
    expect(keyOfLabel("is a part of")).toBe(keyOfLabel("Part_of"));
    for (const other of ["owned by", "owner", "owned"]) expect(keyOfLabel(other)).not.toBe(keyOfLabel("owns"));
    const facts = ["supplies", "supply", "delivers"].map((verb) => related(`[Acme] ${verb} [glue].`, verb));
    expect(await edgesOf(graphOf([facts]), "glue")).toMatchObject([{ relation: "supplies", links: 2 }, { links: 1 }]);
    const relationTypes = [{ name: "provides", aliases: ["supplies", "delivers"] }];
    expect(await edgesOf(graphOf([facts], [], { relationTypes }), "glue")).toMatchObject([
      { relation: "provides", links: 3 },
    ]);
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

  it("opens on no citation mark and no place in the document", async () => {
    const facts = ["DOI", "Table II", "图3"].map((mark) => `[Acme|o] lists [glue] under [${mark}].`);
    expect(await namesIn(...facts)).toEqual(["Acme", "glue"]);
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

describe("possible conflicts", () => {
  const valuesOf = async (a: Written, b: Written) =>
    (await findConflictCandidates(graphOf([[a], [b]]))).map(({ sides }) => sides.map((side) => side.value));

  it.each([
    ["[Acme|o] was founded in [1990|d].", "[ACME|o] was founded in [1992|d].", ["1990", "1992"]],
    ["[星河公司|o]成立于[2010年|d]。", "[星河公司|o]于[2012年|d]成立。", ["2010年", "2012年"]],
    [
      related("[星河公司|o]出资达[500万元|q]。", "注册资本"),
      related("[星河公司|o]的注册资本是[600万元|q]。", "注册资本"),
      ["500万元", "600万元"],
    ],
    ["[Acme|o] has [500|q] [employees].", "[Acme|o] has [600|q] [employees].", ["500", "600"]],
    ["[试用期]为[30天|q]，[月薪]为[5000元|q]。", "[试用期]为[60天|q]，[月薪]为[5000元|q]。", ["30天", "60天"]],
    [
      related("[Acme|o] is in [Oslo|l].", "based in"),
      related("[Acme|o] sits in [Bergen|l].", "based in"),
      ["Oslo", "Bergen"],
    ],
  ])("are found between %s and %s", async (a, b, values) => expect(await valuesOf(a, b)).toEqual([values]));

  it("do not vanish with a seventh value, or under a heading with another number", async () => {
    const versions = Array.from({ length: 25 }, (_, at) => [
      { text: `[试用期]为[${at + 1}个月|q]。`, headings: ["制度", `${at + 1}. 录用`] },
    ]);
    expect(await findConflictCandidates(graphOf(versions))).toMatchObject([{ valueCount: 25, exact: false }]);
  });

  it.each([
    ["In [2020|d], [Acme|o] earned [$5 million|q].", "In [2021|d], [Acme|o] earned [$6 million|q]."],
    ["[Acme|o] earned [$5 million|q] in [2020|d].", "[Acme|o] earned [$6 million|q] in [2021|d]."],
    ["[Acme|o] was founded in [1990|d].", "[Acme|o] was founded in [May 1990|d]."],
    ["[Acme|o] was founded in [1990|d].", "[Beta|o] was founded in [1992|d]."],
    ["[Acme|o] was founded in [1990|d].", "[Acme|o] was not founded in [1992|d]."],
    ["[试用期]为[三十日|q]。", "[试用期]为[30天|q]。"],
    [
      { text: "The [notice period] is [4 weeks|q].", headings: ["Leave", "Full-time staff"] },
      { text: "The [notice period] is [2 weeks|q].", headings: ["Leave", "Part-time staff"] },
    ],
    [
      related("[Acme] charges [$5|q].", "charges", { condition: "by post" }),
      related("In a shop [Acme] charges [$6|q].", "charges", { condition: "in a shop" }),
    ],
    ["[Acme|o] sells [nails].", "[Acme|o] sells [glue]."],
    ["[合同资产]组合[1|q]：[产品销售]", "[合同资产]组合[2|q]：[工程施工]"],
    ["[存货]批次[1|q]：[钢材]", "[存货]批次[2|q]：[水泥]"],
    ["[大桥]采用方案[1|q]。", "[大桥]采用方案[2|q]。"],
    ["[Acme|o] completed Phase [1|q].", "[Acme|o] completed Phase [2|q]."],
  ])("are not found between %s and %s", async (a, b) => expect(await valuesOf(a, b)).toEqual([]));
});

describe("similar names", () => {
  const facts = [
    "[左氧氟沙星]不同于[氧氟沙星]。",
    "[北京大学|o]与[星河科技有限公司|o]合作。",
    "[北大]起诉[星河科技]。",
    "[Ada Quill|p] met [Quill] at [Depot 1|l], not [Depot 2|l].",
  ];

  it("stay apart, and are offered in pairs", async () => {
    const pairs = await findNamePairs(graphOf([facts]));
    expect(pairs.map(({ nodes }) => nodes.map(({ name }) => name).join("/")).sort()).toEqual([
      "Ada Quill/Quill",
      "北京大学/北大",
      "左氧氟沙星/氧氟沙星",
      "星河科技有限公司/星河科技",
    ]);
  });

  it("are not a name and its subject, a kind and its members, or numbered parts", async () => {
    const hospitals = ["东山", "西湖", "南岭", "北原"].map((place) => `[${place}大学附属医院|o]是[附属医院|o]。`);
    const others = ["[抗癌协会肝癌委员会|o]研究[肝癌]。", "[Phase II] precedes [Phase III]."];
    expect(await findNamePairs(graphOf([[...hospitals, ...others]]))).toEqual([]);
  });

  it.each([
    "[审计委员会|o]负责[审计]。",
    "[人民政府|o]与[人民法院|o]",
    "[社会责任]与[社会]",
    "[股东权益]与[股权]",
    "[其他非流动负债]与[其他流动负债]",
    "[应收账款]与[应付账款]",
    "[Harbour Exchange Office|o] sets the [exchange].",
    "[sample design] and [second draft] are not [SD].",
    "[Alder Foods, Inc.|o] ends in [Inc.|o]",
    "[k-means] differs from [c-means].",
  ])("are not found in %s", async (fact) => expect(await findNamePairs(graphOf([[fact]]))).toEqual([]));

  it("are one node, of its type, where the glossary says so", async () => {
    const graph = graphOf([facts], [], { glossary: [{ term: "北京大学", aliases: ["北大"], type: "高校" }] });
    expect(describeNode(graph, "北京大学")).toEqual({ id: "北京大学", name: "北京大学", type: "高校", mentions: 2 });
    expect(describeNode(graph, "北大")).toBeUndefined();
  });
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
