import { Converter } from "opencc-js/t2cn";

const simplify = Converter({ from: "t", to: "cn" });

const tidyAlready = /^[\w.,%-]+(?: [\w.,%-]+)*$/;

/** One width and one script, without the marks around a title. */
export function tidyName(name: string): string {
  if (tidyAlready.test(name)) return name;
  const plain = name
    // NFKC alone would make 10² into 102.
    .replace(/(?<=\d)[²³¹⁰⁴-⁹①-⑳¼-¾]/g, "^$&")
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/^[ "'“‘「『《]+|(?<![ "'”’」』》:])[ "'”’」』》:]+$/g, "");
  return /\p{Script=Han}/u.test(plain)
    ? simplify(plain).replace(/ (?=\p{Script=Han})|(?<=\p{Script=Han}) /gu, "")
    : plain;
}

/** A name without its width, script, case or hyphens. It never holds a capital, so other keys can start with one. */
export const foldName = (name: string): string =>
  tidyName(name)
    .toLowerCase()
    .replace(/^the (?=..)/, "")
    .replace(/(?<=[a-z]{2})[-‐](?=[a-z]{2})/g, " ")
    .replace(/(?<=[a-z]{2})\.$/, "")
    .replaceAll("’", "'");
