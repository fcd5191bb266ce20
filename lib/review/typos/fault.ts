import type { Span } from "@/lib/document/model";
import type { Wording } from "@/lib/errors";
import type { Finding, Severity } from "../review";
import { ruleOf, type RuleName } from "./rules";

/** Something wrong in a text, before it is tied to a block and a rule. */
export interface Fault extends Span, Pick<Finding, "message" | "replacement" | "suggestion"> {
  /** Where it differs from the rule's. */
  severity?: Severity;
}

export type BlockFault = Fault & { blockId: string };

export const spanOf = (match: RegExpExecArray): Span => ({ start: match.index, end: match.index + match[0].length });

export const probably = (wrong: string, right: string): Wording => ({
  en: `“${wrong}” is probably a slip for “${right}”.`,
  zh: `“${wrong}”疑为“${right}”之误。`,
});

export function toFinding(name: RuleName, { blockId, start, end, ...fault }: BlockFault): Finding {
  const { id, severity } = ruleOf(name);
  return { ...fault, rule: id, severity: fault.severity ?? severity, at: { blockId, start, end } };
}
