import { extractFacts } from "@/lib/facts/extract";
import { statementsOf } from "@/lib/facts/statements";
import type { ChatModel } from "@/lib/models/model";
import { share } from "./planted";
import { layOut } from "./samples";
import { quotesOf } from "./score";

/** Made-up texts. Each focus has a word from each sentence that is within it. */
const cases: { title: string; text: string; foci: Record<string, string[]> }[] = [
  {
    title: "Veltrazine",
    text: "Veltrazine treats seasonal allergies. It was approved in Canada in 2029. The usual adult dose is 10 mg once a day. Some patients become drowsy or get a dry mouth. Patients with kidney disease should take 5 mg every other day. Store the bottle below 25 °C. A rash is a rare side effect. A box of 30 tablets costs $18.",
    foci: {
      "only dosages": ["10 mg", "kidney"],
      "side effects": ["drowsy", "rash"],
      prices: ["$18"],
      "only information about pregnancy": [],
    },
  },
  {
    title: "Lease",
    text: "The landlord is Harbour Estates. The lease starts on 1 March 2031. The tenant pays $900 in rent each month. The landlord must repair the roof and the heating. The tenant must not keep pets. The deposit is $1,800. Disputes go to the county court.",
    foci: { "only amounts of money": ["$900", "deposit"], "what the landlord must do": ["roof"] },
  },
  {
    title: "澄安胶囊",
    text: "澄安胶囊用于治疗过敏性鼻炎。本品于2029年获批上市。成人每次10毫克，每日一次。部分患者会出现嗜睡和口干。肾功能不全者每次5毫克，隔日一次。本品应在25℃以下保存。皮疹是罕见的不良反应。每盒售价36元。",
    foci: { 只要用药剂量: ["成人", "肾功能"], 不良反应: ["嗜睡", "皮疹"], 价格: ["售价"], 只要与孕妇有关的内容: [] },
  },
  {
    title: "租赁合同",
    text: "出租人为海港置业公司。租期自2031年3月1日开始。承租人每月支付租金3000元。出租人应当维修屋顶和供暖设备。承租人不得饲养宠物。押金为6000元。争议由县人民法院管辖。",
    foci: { 只要金额: ["3000", "押金"], 出租人的义务: ["屋顶"] },
  },
];

/** How well the supported facts keep to a focus, by the sentences that they cite. */
export async function measureFocus(model: ChatModel) {
  const rows = [];
  for (const { foci, ...sample } of cases) {
    const { blocks, chunks } = layOut(sample);
    const chunk = chunks[0]!;
    for (const [focus, wanted] of Object.entries(foci)) {
      const facts = (await extractFacts(chunk, { model, guidance: { focus } })).filter(({ doubt }) => !doubt);
      const cited = [...new Set(facts.flatMap((fact) => quotesOf(blocks, fact)))];
      const found = cited.filter((quote) => wanted.some((word) => quote.includes(word))).length;
      rows.push({
        focus,
        "sentences within it, kept": share(found, wanted.length),
        "others, kept": share(cited.length - found, statementsOf(chunk).length - wanted.length),
      });
    }
  }
  return rows;
}
