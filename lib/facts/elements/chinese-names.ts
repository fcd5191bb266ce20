import type { Word } from "@/lib/text/words";

/** The characters that foreign names are spelt with. */
const sound =
  "[阿埃艾爱安昂奥澳巴拜班邦保堡鲍贝本比彼毕宾波伯勃博卜布查茨达戴丹道德登邓迪蒂第丁顿多俄厄恩尔耳法凡范菲费芬冯佛夫弗福伏盖甘冈戈哥格根贡古瓜圭哈海罕汉豪赫黑亨洪胡华怀霍基吉加嘉贾杰捷金喀卡凯坎康考柯科克肯库夸奎昆拉莱赖兰朗劳勒雷蕾黎里理利莉丽列烈林琳隆卢鲁路伦罗洛马玛迈麦曼芒梅门蒙米密敏摩莫姆穆纳娜奈南内尼妮涅宁纽努诺欧帕潘庞培佩彭皮珀普奇齐恰乔切琴丘萨塞赛桑瑟森沙莎山舍什圣施史士舒斯丝松苏索塔泰坦汤唐特腾提廷通图托瓦万旺威韦维温文翁沃乌伍西希锡席夏肖歇谢辛休逊雅亚扬耶叶伊依因英尤约泽扎詹朱兹佐]";
const spelt = new RegExp(`^${sound}+$`);
const fullName = new RegExp(
  `(?:${sound}{1,8}|\\p{Script=Han}(?=[·•・]))(?:[·•・](?:[A-Z]\\.?|\\p{Script=Han}${sound}{0,8}))+`,
  "gu",
);
const isNameTag = (tag = "") => /^(?:nr|ns)/.test(tag);

/** A piece of a foreign name that the dictionary lacks, as 基 after 洛斯. Those that are also common words are left out. */
export const continuesName = ({ text }: Word, before?: Word, after?: Word): boolean =>
  spelt.test(text) &&
  /^[^比达多加里因本依道第万通理丁]$/.test(text) &&
  [before, after].some((other) => other && /^(?:nr|ns|x)/.test(other.tag) && spelt.test(other.text.slice(-1)));

/** What is left of a word between two offsets. One character left over is no word. */
function clip(word: Word, from: number, to: number): Word[] {
  const [start, end] = [Math.max(from, word.start), Math.min(to, word.end)];
  if (start === word.start && end === word.end) return [word];
  const text = word.text.slice(start - word.start, end - word.start);
  return end > start ? [{ text, start, end, tag: end - start === 1 ? "u" : word.tag }] : [];
}

/** Makes one word of each name with a dot, which the segmenter both cuts up and runs into the words beside it. */
export function joinFullNames(text: string, words: Word[]): Word[] {
  if (!/[·•・]/.test(text)) return words;
  const joined: Word[] = [];
  let [next, done] = [0, 0];
  for (const { 0: name, index } of text.matchAll(fullName)) {
    const reach = index + name.length;
    while (words[next]!.end <= index) joined.push(...clip(words[next++]!, done, index));
    let at = next;
    while (words[at]!.end < reach) at++;
    // A word of the dictionary is kept whole: inside the name if it is a name, and otherwise outside.
    const [first, last] = [words[next]!, words[at]!];
    const start = isNameTag(first.tag) ? first.start : first.start < index && first.tag !== "x" ? first.end : index;
    const end = isNameTag(last.tag) ? last.end : last.end > reach && last.tag !== "x" ? last.start : reach;
    if (start < done || !/^[^·•・]+[·•・].*[^·•・]$/.test(text.slice(start, end))) continue;
    joined.push(...clip(first, done, start), { text: text.slice(start, end), start, end, tag: "name" });
    [next, done] = [at, end];
  }
  return joined.concat(words.slice(next).flatMap((word) => clip(word, done, Infinity)));
}

let countries: Set<string> | undefined;

export function isCountry(name: string): boolean {
  if (!countries) {
    const names = new Intl.DisplayNames("zh", { type: "region", fallback: "none" });
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    countries = new Set(letters.flatMap((a) => letters.flatMap((b) => names.of(a + b) ?? [])));
  }
  return countries.has(name) && !/^(?:欧盟|联合国)$/.test(name);
}
