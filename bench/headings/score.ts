export interface Heading {
  level: number;
  title: string;
}

/** Titles are compared by their letters and digits. */
const keyOf = (title: string) =>
  title
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/** The longest run of pairs, in order on both sides, whose titles match. */
function align(expected: Heading[], found: Heading[]): [Heading, Heading][] {
  const [wanted, got] = [expected.map(({ title }) => keyOf(title)), found.map(({ title }) => keyOf(title))];
  const lengths = Array.from({ length: wanted.length + 1 }, () => new Uint16Array(got.length + 1));
  for (let a = wanted.length - 1; a >= 0; a--)
    for (let b = got.length - 1; b >= 0; b--)
      lengths[a]![b] =
        wanted[a] === got[b] ? lengths[a + 1]![b + 1]! + 1 : Math.max(lengths[a + 1]![b]!, lengths[a]![b + 1]!);
  const pairs: [Heading, Heading][] = [];
  for (let [a, b] = [0, 0]; a < wanted.length && b < got.length;) {
    if (wanted[a] === got[b]) pairs.push([expected[a++]!, found[b++]!]);
    else if (lengths[a + 1]![b]! >= lengths[a]![b + 1]!) a++;
    else b++;
  }
  return pairs;
}

/** Headings that match in title, and in level too. */
export function countMatches(expected: Heading[], found: Heading[]) {
  const pairs = align(expected, found);
  const levelled = pairs.filter(([wanted, got]) => wanted.level === got.level).length;
  return { expected: expected.length, found: found.length, titled: pairs.length, levelled };
}

export function scoreOf(counts: ReturnType<typeof countMatches>[]) {
  const sum = (key: keyof (typeof counts)[number]) => counts.reduce((total, count) => total + count[key], 0);
  const [expected, found] = [sum("expected"), sum("found")];
  const f1 = (matches: number) => (2 * matches) / (expected + found);
  return { expected, found, matched: sum("titled"), F1: f1(sum("titled")), "F1 with levels": f1(sum("levelled")) };
}
