import { overlapX, overlapY } from "./boxes";
import type { Line } from "./positioned";

// Fixed pitch is the usual sign of code. Slides and reports also set it in the type of their text, where only its syntax tells.

const beforeChineseComment = /^[ -~]*?(?:#|\/\/|\/\*|%|--|(?<=[(=,[] ?\w?)["'])[ -~]*?(?= ?\p{sc=Han})/u;

/** A listing's font has no Chinese, so a line of it with a Chinese comment or string is only partly in fixed pitch. */
function asCodeIfCommented(line: Line): Line {
  const [mark] = line.marks ?? [];
  if (line.monospaced || mark?.type !== "code" || mark.start > 0) return line;
  const code = beforeChineseComment.exec(line.text)?.[0];
  return code && mark.end >= code.length ? { ...line, monospaced: true } : line;
}

/** In characters. */
const longestLine = 200;
const quoted = /["“”][^"“”]*["“”]|'[^']*'/g;
const comment = /(?<!:)\/\/.*|\/\*.*|(?:^| )# .*/;
const prose = /[^ -~]|(?:\b[A-Za-z]+,? ){5}/;
/** What prose and mathematics do not write. */
const statement = new RegExp(
  [
    /^[A-Za-z_*].*(?:\w\(.*\)|<<|>>|\+\+|::|->).*;$/,
    // Words or a unit after the sign explain a symbol: t = the time in hours;
    /^(?:\w+[ *&]+){0,3}[a-z_][\w.[\]]* ?[-+*/]?=(?!=)(?!.*(?<!new)(?<=[\w)]) \w).*;$/,
    /^(?:for|if|else if|while|switch) ?\(.*[=<>;!&].*\)$/,
    /\) ?(?:const ?)?\{$|^(?:class|struct|enum|namespace) \w.*\{$/,
    /^# ?(?:include ?[<"]|define \w|ifn?def \w)|^using namespace /,
    /^def \w+\(.*\):$|^for \w+ in \S+\(.*\):$|^from [\w.]+ import \w|^import [\w.]+ as \w+$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
/** What is code only next to a statement. */
const fragment =
  /^$|^[{}]|[;{]$|^(?:else|do|try|public|private|protected|default|case \S+) ?:?$|^(?:return|import|class|struct|template)\b|^(?:[\w:<>*&~]+ ){0,3}[\w:.*&~]+\(.*\)(?: const)?$|^[\w.[\]]+ ?[-+*/]?=.|^(?:if|elif|for|while) .*:$/;

/** How much a line says for a listing: 0 if it could be part of one, and nothing if it could not. */
export function weighAsCode({ text, mathCharacters, angle }: Line): number | undefined {
  if (mathCharacters || angle || text.length > longestLine) return undefined;
  const unquoted = text.replace(quoted, '""');
  const code = unquoted.replace(comment, "").trim();
  if (prose.test(code)) return undefined;
  const isCommented = code !== "" && /\/[/*]/.test(comment.exec(unquoted)?.[0] ?? "");
  if (statement.test(code)) return isCommented ? 2 : 1;
  if (!fragment.test(code)) return undefined;
  return /^\};?$/.test(code) || (isCommented && /[;{}]$/.test(code)) ? 1 : 0;
}

/** Code gives no facts, so one statement is not enough. */
const leastWeight = 2;
/** In ems: two empty lines, the deepest step of an indent, and the gap before a comment. */
const reach = { down: 3, sideways: 8, comment: 20 };

function isNextTo(before: Line, line: Line): boolean {
  const em = before.fontSize;
  if (Math.abs(line.fontSize - em) > 0.15 * em) return false;
  if (overlapY(before.box, line.box) > em / 2) return overlapX(before.box, line.box) > -reach.comment * em;
  const isUnder = line.box[1] > before.box[1] && line.box[1] - before.box[3] < reach.down * em;
  return isUnder && (line.box[0] < before.box[0] || line.box[0] - before.box[0] < reach.sideways * em);
}

/** The page's lines, with those of its listings marked as fixed pitch whatever their font. */
export function withListingsMarked(drawn: Line[]): Line[] {
  const lines = drawn.map(asCodeIfCommented);
  const runs: { lines: Line[]; weight: number }[] = [];
  let open: (typeof runs)[number] | undefined;
  for (const line of lines) {
    // The numbers of a listing's lines are drawn between them.
    if (/^\d{1,4}$/.test(line.text)) continue;
    const weight = weighAsCode(line) ?? (line.monospaced ? 0 : undefined);
    if (weight === undefined) open = undefined;
    else {
      if (!open || !isNextTo(open.lines.at(-1)!, line)) runs.push((open = { lines: [], weight: 0 }));
      open.lines.push(line);
      open.weight += weight;
    }
  }
  const listed = new Set(runs.flatMap((run) => (run.weight >= leastWeight ? run.lines : [])));
  return lines.map((line) => (listed.has(line) ? { ...line, monospaced: true } : line));
}
