import type { Span } from "@/lib/document/model";

export const texCommand =
  /\\(?:begin\{(?:array|tabular)\}\{[^{}]{0,40}\}|(?:begin|end|[hv]space|color)\{[^{}]{0,20}\}|[a-zA-Z]+|\\)/;

const greekNames =
  "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho - sigma tau upsilon phi chi psi omega";
const greek = new Map(greekNames.split(" ").map((name, index) => [name, String.fromCharCode(0x3b1 + index)]));
const functionName =
  /^(?:(?:arc)?(?:sin|cos|tan|cot)h?|max|min|log|l[ng]|exp|lim|det|dim|deg|gcd|sup|inf|arg|ker|hom|Pr)$/;

/** The letters that a command prints. */
export function spellCommand(command: string): string {
  const name = command.slice(1);
  if (functionName.test(name)) return name.toLowerCase();
  if (/^[pb]?mod$/.test(name)) return "mod";
  return name === "ell" ? "l" : (greek.get(name.replace(/^var/, "").toLowerCase()) ?? "");
}

const group = String.raw`(?:\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,40}\}){0,60}\}){0,120}\}|\\[a-zA-Z]{1,20}|[^\s\\{}])`;
/** The text layer writes the limits of a sum as `_(k=1)^(n)`. */
const script = String.raw`(?:\([^()]{1,40}\)|${group})`;
const stack = new RegExp(
  String.raw`(?=(_${script}) ?(\^${script})|(\^${group}|\\[dt]?frac${group}) ?(_?${group}))[_^\\]`,
  "g",
);

/** Gives the stacked parts of the block at `from` their levels, and puts the upper one first, as TeX draws them. */
export function stackLetters(letters: (Span & { math: boolean; level: number })[], from: number, text: string): void {
  const stacks = [];
  const firstFrom = (index: number, offset: number) => {
    while (letters[index] && letters[index]!.start < offset) index++;
    return index;
  };
  for (const { index, 1: lower, 2: upper, 3: first, 4: second } of text.matchAll(stack)) {
    if (first?.startsWith("^") && !second!.startsWith("_")) continue;
    from = firstFrom(from, index);
    const middle = firstFrom(from, index + (lower ?? first)!.length);
    const end = firstFrom(middle, index + (lower ?? first)!.length + (upper ?? second)!.length);
    if (letters[from]?.math || lower?.startsWith("_(")) stacks.push({ from, middle, end, level: lower ? -1 : 1 });
  }
  // Inner stacks come later in the text, and are turned before the part that holds them moves.
  for (const { from, middle, end, level } of stacks.reverse()) {
    for (let at = from; at < end; at++) letters[at]!.level ||= at < middle ? level : -level;
    if (level > 0) continue;
    for (const [offset, letter] of [...letters.slice(middle, end), ...letters.slice(from, middle)].entries())
      letters[from + offset] = letter;
  }
}
