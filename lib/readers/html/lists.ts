import { formatNumber } from "../office/number-formats";
import { attribute, type Element } from "./tree";

const formatsByType: Record<string, string> = { a: "lowerLetter", A: "upperLetter", i: "lowerRoman", I: "upperRoman" };

/** Gives each item of a list its number, with a space after it, and nothing to an item with a bullet. */
export function startList(list: Element): (item: Element) => string | undefined {
  const start = parseInt(attribute(list, "start") ?? "");
  const format = formatsByType[attribute(list, "type") ?? ""] ?? "decimal";
  let next = start >= 0 ? start : 1;
  return (item) => {
    if (list.tagName !== "ol") return undefined;
    const value = parseInt(attribute(item, "value") ?? "");
    if (value >= 0) next = value;
    return `${formatNumber(next++, format)}${attribute(item, "data-after") === ")" ? ")" : "."} `;
  };
}
