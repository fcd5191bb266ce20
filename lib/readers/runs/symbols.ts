import { codePoint } from "dingbat-to-unicode";

const symbolFontName =
  /^(?:[A-Z]{6}\+)?(?:euclid ?|standard ?)?(symbol|wingdings|webdings)(?:s|prop|mono)?(?:[ -]?([23]))?(?:[ ,-]?(?:mt|bt|ps|regular|bold|italic))*$/i;

/** The symbol font that a name stands for, as Office, CSS or a PDF spells it: `ABCDEF+Wingdings2`, `SymbolMT`. */
export function symbolFontOf(name: string | undefined): string | undefined {
  const match = name === undefined ? null : symbolFontName.exec(name.trim());
  return match ? [match[1]!.toLowerCase(), match[2]].filter(Boolean).join(" ") : undefined;
}

/** Many exact equivalents are in few fonts, and forms are read by a few boxes and ticks. The usual sign comes first. */
const usualSigns = new Map(
  "☐🞏🞐❑❒🞎□🞑🞒🞓⬜🗆 ☑🗹 ☒🗷🗵⮽⌧ ✓🗸 ✗🗶🗴🗙 ●⚫⬤ ○⭘🔾🞅🞆 ■◼⬛ ➢⮚ ☎🕿 ←🡨🡸⭠🡐🡠 →🡪🡺⭢🡒🡢 ↑🡩🡹⭡🡑🡡 ↓🡫🡻⭣🡓🡣 ①➀ ②➁ ③➂ ④➃ ⑤➄ ⑥➅ ⑦➆ ⑧➇ ⑨➈ ⑩➉"
    .split(" ")
    .flatMap(([usual, ...rare]) => rare.map((sign) => [sign, usual!])),
);

/** Office stores a symbol font's codes either as they are or moved to U+F000. */
const isMovedCode = (code: number) => code >> 8 === 0xf0;

/** What a symbol font draws at a code. Nothing for any other font, or where the font has no glyph. */
export function symbolOf(fontName: string | undefined, code: number): string | undefined {
  const font = symbolFontOf(fontName);
  const sign = font && codePoint(font, isMovedCode(code) ? code & 0xff : code)?.string;
  return sign ? (usualSigns.get(sign) ?? sign) : undefined;
}

/** The characters of Windows-1252 from 0x80, which is how those codes are typed. */
const typedHighCodes = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Word's own bullets, which keep their codes when a list is pasted as text in another font. */
const pastedBullet = /[\uf06c\uf06e\uf075\uf076\uf0a7\uf0b7\uf0d8]/;
/** The arrows that Word makes of `-->` and `==>`, in Wingdings, which lose their font in the same way. */
const pastedArrow = /[\uf0df\uf0e0\uf0e7\uf0e8\uf0f3]/;

/** Fonts of signs for which no table is at hand. Their letters are no letters. */
const unmappedFontName =
  /^(?:MT Extra|Euclid (?:Extra|Math)|Marlett|Monotype Sorts|(?:ITC )?Zapf ?Dingbats|Bookshelf Symbol|MS Outlook)/i;

export const isFontOfSigns = (name: string | undefined): boolean =>
  name !== undefined && (symbolFontName.test(name.trim()) || unmappedFontName.test(name));

export const unknownSign = "\ufffd";

/** Text as its font draws it. A moved code that no known font explains becomes `unknownSign`. */
export function readSymbols(text: string, font: string | undefined, movedCodeFont = font): string {
  const isSigns = isFontOfSigns(font);
  if (!isSigns && !/[\uf020-\uf0ff]/.test(text)) return text;
  return text.replace(isSigns ? /\S/g : /[\uf020-\uf0ff]/g, (typed) => {
    const code = typedHighCodes.includes(typed) ? 0x80 + typedHighCodes.indexOf(typed) : typed.charCodeAt(0);
    if (!isMovedCode(code)) return symbolOf(font, code) ?? (code <= 0xff && !symbolFontOf(font) ? unknownSign : typed);
    if (code === 0xf020) return " ";
    const pasted = pastedBullet.test(typed) ? "•" : pastedArrow.test(typed) && symbolOf("Wingdings", code);
    return symbolOf(movedCodeFont, code) ?? symbolOf(font, code) ?? (pasted || unknownSign);
  });
}
