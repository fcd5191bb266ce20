/** Stretches whose line breaks are their own, each with what ends it. */
const enclosures: [RegExp, string][] = [
  [/^\s*```/, "```"],
  [/<table\b/, "</table>"],
  [/\\\[/, "\\]"],
  [/\$\$/, "$$"],
];

const widthOf = (line: string) => line.length + (line.match(/[\u2e80-\uffef]/g)?.length ?? 0);
const isRow = (line: string) => line.includes("|");
const isItem = (line: string) => /^\s*(?:[-*+>]|\d{1,3}[.)])\s/.test(line);

/** Whether a line ends only because the printed line did. `fullWidth` is finite where the model keeps printed lines. */
function wraps(line: string, next: string, fullWidth: number): boolean {
  if (/^#|[。！？：；][”）]?$/.test(line) || /^第\S{1,9}[编編章节節条條]\s/.test(next)) return false;
  if (/^\p{Ll}/u.test(next) && !/^\w[.)] /.test(next)) return widthOf(line) > 30 || !/[.:;]$/.test(line);
  return /[,，、-]$/.test(line) || (widthOf(line) >= fullWidth && !/[.:?!]$/.test(line));
}

/** Models often end a paragraph or a heading with one newline, which Markdown would read as a space. */
export function tidyMarkdown(markdown: string): string {
  const lines = markdown.replace(/\\text(sup|sub)(?:er)?script\{([^{}]{0,80})\}/g, "<$1>$2</$1>").split("\n");
  const widest = lines.reduce((most, line) => (isRow(line) ? most : Math.max(most, widthOf(line))), 0);
  const isHardWrapped =
    widest >= 40 && widest <= 130 && lines.filter((line) => widthOf(line) >= widest * 0.85).length >= 3;
  let closer = "";
  const parted = lines.map((line, index) => {
    let rest = line;
    for (const [opener, end] of closer ? [] : enclosures) {
      const match = opener.exec(line);
      if (match && !closer) [closer, rest] = [end, line.slice(match.index + match[0].length)];
    }
    if (rest.includes(closer)) closer = "";
    const next = lines[index + 1] ?? "";
    if (closer || !line.trim() || !next.trim() || /^(?:\s|[-=]+$)/.test(next)) return line;
    if ((isRow(line) && isRow(next)) || (isItem(line) && isItem(next))) return line;
    return !isRow(line) && wraps(line.trimEnd(), next, isHardWrapped ? widest * 0.85 : Infinity) ? line : `${line}\n`;
  });
  return parted.join("\n");
}
