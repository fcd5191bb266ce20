/** TeX's font of tall signs has no Unicode for them. By position in it: the signs, and their height in ems. */
const positions: [first: number, signs: string, height: number][] = [
  [0x00, "()[]⌊⌋⌈⌉{}⟨⟩", 1.2],
  [0x10, "()", 1.8],
  [0x12, "()[]⌊⌋⌈⌉{}⟨⟩", 2.4],
  [0x20, "()[]⌊⌋⌈⌉{}⟨⟩", 3],
  [0x50, "∑∏∫⋃⋂", 1],
  [0x58, "∑∏", 1.4],
  [0x5a, "∫", 2.2],
  [0x5b, "⋃⋂", 1.4],
  [0x68, "[]⌊⌋⌈⌉{}", 1.8],
  [0x70, "√√√√", 0],
];

/** A tall sign hangs from its origin and is centred on the line's axis, so the line's baseline is `drop` ems lower. */
export const tallSigns = new Map(
  positions.flatMap(([first, signs, height]) =>
    [...signs].map((sign, at) => [first + at, { code: sign.charCodeAt(0), drop: height / 2 + 0.21 }] as const),
  ),
);
