/** What a character says about the text around it. */
export const Kind = {
  other: 0,
  /** Spaces, dots and dashes, which fill contents pages and forms whatever the state of the fonts. */
  filler: 1,
  unmapped: 2,
  privateUse: 3,
  frequentHan: 4,
  everydayHan: 5,
  rareHan: 6,
  kana: 7,
  vowel: 8,
  frequentConsonant: 9,
  consonant: 10,
  accented: 11,
  /** The first codes that a subset font hands out. Prose, tables and formulas use few of them. */
  lowSymbol: 12,
  /** The many small scripts that glyph numbers land in when they are taken for Unicode. */
  smallScript: 13,
} as const;

export const kindCount = Object.keys(Kind).length;

/** The 500 most frequent characters in jieba's dictionary (MIT, Sun Junyi), then their traditional forms. */
const frequentHan = [
  "一是人了不在有大中国和为这上他个地年来我会以到时要出的生学说道民家子也成行下们于后就发自之对得主长可",
  "过天作分方用多你着部能市等业全里工公经本都而高政法面门动日进区事代那去心小同北定开产前其军还然起种所",
  "如现理机体表力好外与文当两实重新三么只山水关明从化平建又制南内西没此将员名手最东头者月间无安看见各城",
  "十相但已些正口通想度加第她合院物性战由位常点海意场武使次二向治因立数样身情入原问把路被并利石老教万知",
  "级量任江及应省资委务元美特期世湖回系比气汉总展电科金先声提品设或义王社很统处四首共马形己儿司太目基领",
  "队直计别女权话少流命至报米给打变果书清活几州华解议更称程今决张导术府才保交放管结师便走达族反再题色五",
  "京河接条规式县白它改风光运信受什组听布百济党指论强做取技黄神选记斯真却职号界件花类何眼兵传带空干农边",
  "据集联古广完质阳难增历史专官每住商即步认车台林必死游举线言皇土团收考求德叫近备研争非具李众连调感转笑",
  "革该持始英克士尔让拉思根格造较际亲单朝红型价校约器字段周亚深候则功属积快图火千准究往极育装许参半令吃",
  "观鱼精办像帝八复影告远群包整构料随划算象容示投势热值夫网望源息语股铁断派速怎需片爱律纪支早况病境证编",
  "國為這個來會時學說們於後發對長過業裡裏經門動進區開產軍還種現機體與當兩實麼關從內沒將員東頭間無見戰點場數樣問並",
  "萬級應資務係氣漢總電聲設義統處馬兒領隊計別權話報給變書幾華議稱決張導術結師達題條規縣風運組聽濟黨論強黃選記卻職",
  "號類傳帶農邊據聯廣質陽難歷專認車臺遊舉線團備爭眾連調轉該爾讓較際親單紅價約則屬積圖準極裝許參觀魚辦復遠構隨劃勢",
  "熱網語鐵斷愛紀況證編",
].join("");

/** Level 1 of each national standard: the characters of everyday Simplified, Traditional and Japanese text. */
const firstLevels = [
  { encoding: "gbk", first: 0xb0a1, last: 0xd7f9, lowestTrail: 0xa1 },
  { encoding: "big5", first: 0xa440, last: 0xc67e, lowestTrail: 0x40 },
  { encoding: "euc-jp", first: 0xb0a1, last: 0xcfd3, lowestTrail: 0xa1 },
];

function decodeLevel({ encoding, first, last, lowestTrail }: (typeof firstLevels)[number]): string {
  const bytes: number[] = [];
  for (let code = first; code <= last; code++) {
    const trail = code & 0xff;
    if (trail >= lowestTrail && (trail < 0x7f || trail > 0xa0) && trail < 0xff) bytes.push(code >> 8, trail);
  }
  return new TextDecoder(encoding).decode(Uint8Array.from(bytes));
}

/** The `Kind` of each UTF-16 unit. */
export const kinds = new Uint8Array(0x10000);

function mark(characters: string, kind: number): void {
  for (let index = 0; index < characters.length; index++) kinds[characters.charCodeAt(index)] = kind;
}

kinds.fill(Kind.unmapped, 0, 0x20).fill(Kind.unmapped, 0x7f, 0xa0).fill(Kind.unmapped, 0xfffd);
kinds.fill(Kind.privateUse, 0xe000, 0xf900).fill(Kind.privateUse, 0xdb80, 0xdc00).fill(Kind.filler, 0xdc00, 0xe000);
kinds.fill(Kind.rareHan, 0x3400, 0x4dc0).fill(Kind.rareHan, 0x4e00, 0xa000).fill(Kind.kana, 0x3041, 0x30fb);
kinds.fill(Kind.smallScript, 0x530, 0x1d00).fill(Kind.smallScript, 0x2c00, 0x2e00);
kinds.fill(Kind.consonant, 0x41, 0x5b).fill(Kind.consonant, 0x61, 0x7b).fill(Kind.accented, 0xc0, 0x100);
for (const level of firstLevels) mark(decodeLevel(level), Kind.everydayHan);
mark(frequentHan, Kind.frequentHan);
mark("aeiouyAEIOUY", Kind.vowel);
mark("lnrstLNRST", Kind.frequentConsonant);
mark("!\"#&'", Kind.lowSymbol);
mark("×÷", Kind.other);
mark(" \t\n\r\u00a0\u3000.·…．-—_", Kind.filler);

export const isEverydayHan = (code: number) => kinds[code] === Kind.frequentHan || kinds[code] === Kind.everydayHan;

/** Level 2 of GB 2312, for names and terms. Its 丌 and 亍 are left out: they are what a slipped map makes of 不 and 于. */
const secondLevel = new Set(
  [...decodeLevel({ encoding: "gbk", first: 0xd8a1, last: 0xf7fe, lowestTrail: 0xa1 }).replace(/[丌亍]/g, "")].map(
    (character) => character.charCodeAt(0),
  ),
);

/** A character that is more likely a wrong code than what somebody wrote. */
export const isOutlandishHan = (code: number) =>
  code >= 0x4e00 && kinds[code] === Kind.rareHan && !secondLevel.has(code);
