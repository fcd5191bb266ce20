/** A text matches a filter's words when it holds one word of each group. Spaces part groups, and | parts a group's words. */
export const wordGroupsOf = (words = ""): string[][] =>
  words
    .replace(/\s*[|｜]\s*/g, "|")
    .split(/\s+/)
    .map((group) => group.split("|").filter(Boolean))
    .filter((group) => group.length > 0);

/** A unit or an abbreviation has to begin a word, or Gy would find oncology. */
export const mustBeginWord = (word: string): boolean => /^[a-z]{1,3}$/i.test(word);
