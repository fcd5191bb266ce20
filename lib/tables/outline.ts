import { tidyLabel } from "./cells";

/** 一、 then （一） then 1. then （1）, the order in which Chinese statements number their lines. */
const numbers = [
  /^[一二三四五六七八九十]+、/,
  /^[(（][一二三四五六七八九十]+[)）]/,
  /^\d\d?[.．、](?!\d)/,
  /^[(（]\d\d?[)）](?=.)/,
];

/** From 0, or -1 for a label with no number. */
export const rankOf = (label = ""): number => numbers.findIndex((number) => number.test(label));

/** The open rows after this one: those that it stands under, then itself. */
export const openRow = (open: string[], label: string): string[] => [
  ...open.filter((above) => rankOf(above) < rankOf(label)),
  label,
];

export const withoutNumber = (label: string): string => tidyLabel(label.replace(numbers[rankOf(label)]!, "").trim());
