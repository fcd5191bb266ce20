import type { Line } from "./positioned";

const beforeChineseComment = /^[ -~]*?(?:#|\/\/|\/\*|%|--)[ -~]*?(?= ?\p{sc=Han})/u;

/** A listing's font has no Chinese, so a line of it with a Chinese comment is only partly in fixed pitch. */
export function asCodeIfCommented(line: Line): Line {
  const [mark] = line.marks ?? [];
  if (line.monospaced || mark?.type !== "code" || mark.start > 0) return line;
  const code = beforeChineseComment.exec(line.text)?.[0];
  return code && mark.end >= code.length ? { ...line, monospaced: true } : line;
}
