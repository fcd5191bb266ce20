import type { Check } from "@/lib/review/review";
import { unread } from "./lines";

export const officialCheck: Check = {
  skips: unread,
  plan: () => ({ parts: [{ needsModel: false }], unchecked: [] }),
  async run(_part, { blocks, rules }) {
    const { reviewOfficial } = await import("./review");
    return reviewOfficial(blocks, rules);
  },
};
