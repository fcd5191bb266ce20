/** Han, kana and full-width forms, which are set without spaces. */
export const isWide = (code: number) =>
  code >= 0x2e80 &&
  (code < 0xa000 ||
    (code >= 0xf900 && code < 0xfb00) ||
    (code >= 0xff00 && code < 0xff66) ||
    (code >= 0x20000 && code < 0x32400));

/** The main block of Chinese characters. */
export const isHan = (code: number) => code >= 0x4e00 && code < 0xa000;

export const isSpace = (code: number) =>
  code <= 32
    ? code === 32 || code === 9 || code === 10 || code === 13
    : code === 0xa0 || code === 0x3000 || (code >= 0x2000 && code <= 0x200b) || code === 0xfeff;

/** About how wide Latin letters and digits are printed, in ems, for fonts that do not say. */
export const usualWidths = new Map(
  Object.entries({
    fijlrtI: 0.34,
    abcdeghknopqsuvxyzJ0123456789: 0.52,
    ABCDEFGHKLNOPQRSTUVXYZ: 0.72,
    mw: 0.84,
    MW: 1,
  }).flatMap(([characters, width]) => [...characters].map((character) => [character.charCodeAt(0), width] as const)),
);

const isFullWidthAlphanumeric = (code: number) =>
  (code >= 0xff10 && code <= 0xff19) || (code >= 0xff21 && code <= 0xff3a) || (code >= 0xff41 && code <= 0xff5a);

/** The replacement character stands for a glyph that could not be read. */
export const unreadCode = 0xfffd;

/** The simplified radicals that are characters too. Unicode gives them no plain form, as it does the Kangxi radicals. */
const radicals = "⺠⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻲⻳";
const radicalsAsCharacters = "民西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙亀龟";

/** The character that a person would have typed for a glyph. */
export function plainCode(code: number): number {
  if (code === 0xad || code === 0x2010 || code === 0x2011) return 0x2d;
  if (code < 0x2e80) return code < 32 && !isSpace(code) ? 0xfffd : code;
  if (code < 0x2f00) return radicalsAsCharacters.codePointAt(radicals.indexOf(String.fromCharCode(code))) ?? code;
  // Kangxi radicals look like Han characters, and some fonts map to them by mistake.
  if (code < 0x2fd6) return String.fromCharCode(code).normalize("NFKC").charCodeAt(0);
  // The GB2312 faces of Kai and FangSong draw 置 for the obsolete 臵 too, and Word gives that code for the glyph.
  if (code < 0xd800) return code === 0x81f5 ? 0x7f6e : code;
  if (code < 0xe000 || code > 0x10ffff) return 0xfffd;
  return isFullWidthAlphanumeric(code) ? code - 0xfee0 : code;
}

/** Whether two codes are forms of one Chinese character, such as the radical ⼈ and 人. */
export function areHanVariants(first: number, second: number): boolean {
  if (first === second || !isWide(first) || !isWide(second)) return false;
  const unified = (code: number) => String.fromCodePoint(plainCode(code)).normalize();
  return unified(first) === unified(second);
}

/** The combining form of each accent. */
const accents = new Map(
  Object.entries({
    "`": 0x300,
    "´": 0x301,
    ˆ: 0x302,
    "˜": 0x303,
    "¯": 0x304,
    "˘": 0x306,
    "˙": 0x307,
    "¨": 0x308,
    "˚": 0x30a,
    "˝": 0x30b,
    ˇ: 0x30c,
    "¸": 0x327,
  }).map(([accent, combining]) => [accent, String.fromCharCode(combining)]),
);

export const circle = 0x20dd;
const circled = new Map(Object.entries({ R: "®", ᴿ: "®", c: "©", ᶜ: "©" }));

/** The one character that TeX draws as two, one over the other: an accent and its letter, or a letter and a circle. */
export function compose(first: string, second: string): string | undefined {
  if (second.charCodeAt(0) === circle) return circled.get(first);
  const accent = accents.get(first);
  return accent && /\p{L}/u.test(second) ? ((second === "ı" ? "i" : second) + accent).normalize() : undefined;
}

/** In ems. Print that is this high is a capital. */
export const capitalHeight = 0.62;

/** A letter whose two cases differ only in size, in the case that the height of its print shows. Others are unchanged. */
export const inCaseOf = (letter: string, height: number): string =>
  !/^[cosuvwxz]$/i.test(letter) ? letter : height >= capitalHeight ? letter.toUpperCase() : letter.toLowerCase();
