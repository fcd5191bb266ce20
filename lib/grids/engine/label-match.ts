import { withoutNumber } from "@/lib/tables/outline";
import { simplify } from "@/lib/text/scripts";
import type { Column } from "../grid";
import lineItems from "./line-items.json";

/** A label without its number, its notes in brackets, its unit, and words such as "total" and 其中. */
export function plainLabel(label: string): string {
  const unnumbered = /^[(（\d一二三四五六七八九十]/.test(label) ? withoutNumber(label) : label;
  return simplify(unnumbered.normalize("NFKC").toLowerCase())
    .replace(/\([^()]*(?:\)|$)|^(?:其中|加|减):/g, " ")
    .replace(/[^\p{L}\p{N}%]+/gu, " ")
    .replace(/(?<=\p{Script=Han}) | (?=\p{Script=Han})/gu, "")
    .trim()
    .replace(/^total (?=.)/, "");
}

const anyOf = (patterns: string[]) => new RegExp(`^(?:${patterns.join("|")})$`);
/** Accounts name the same line in several ways, in each language. `otherwise` holds near relatives. */
const namesOfLines = Object.values(lineItems).map(({ same, otherwise }) => ({
  same: anyOf(same),
  otherwise: anyOf(otherwise),
}));

/** How well a plain label names a column: 2 for its own name or a synonym, 1 for a near relative, otherwise 0. */
export function labelMatcher({ name, type }: Column): (plain: string) => number {
  const own = plainLabel(name);
  const line = type === "amount" || type === "number" ? namesOfLines.find(({ same }) => same.test(own)) : undefined;
  return (plain) =>
    !plain ? 0 : plain === own || line?.same.test(plain) ? 2 : Number(line?.otherwise.test(plain) ?? 0);
}

function namesAny(lines: { same: string[]; otherwise: string[] }[]) {
  const form = anyOf(lines.flatMap(({ same, otherwise }) => [...same, ...otherwise]));
  return (label: string): boolean => form.test(plainLabel(label));
}

export const isLineItem = namesAny(Object.values(lineItems));
export const isIncomeLine = namesAny([lineItems.revenue, lineItems.operatingResult, lineItems.netResult]);
export const isRevenue = namesAny([lineItems.revenue]);
export const isNetResult = namesAny([lineItems.netResult]);
