/** The likeliest first, so that a word may hold a later one. A tab parts two columns pasted from a spreadsheet. */
const separators = [/\t/, / =(?: |$)/, /→/, /->|=>/, /[=＝]/];

/** Reads `wrong = right`. */
export function readPair(line: string): { wrong: string; right: string } | undefined {
  const parts = separators.map((separator) => line.split(separator)).find(({ length }) => length > 1) ?? [];
  const [wrong, right = ""] = parts.map((word) => word.trim());
  return wrong && parts.length === 2 ? { wrong, right } : undefined;
}
