import type { ElementType } from "@/lib/facts/fact";
import { hashOf } from "@/lib/search/tokens";

export const isValue = (type: ElementType): boolean => type === "date" || type === "quantity";

export const isProperName = (type: ElementType): boolean => ["person", "organisation", "place"].includes(type);

/** Strings without line breaks, kept as one. A million small strings would cost several times their text. */
export class PackedStrings {
  private readonly starts: Uint32Array;

  constructor(readonly text: string) {
    const starts = [0];
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
    this.starts = Uint32Array.from(starts);
  }

  at(line: number): string {
    return this.text.slice(this.starts[line], this.starts[line + 1]! - 1);
  }

  *holding(part: string): Generator<number> {
    for (let line = 0, at = this.text.indexOf(part); at >= 0; at = this.text.indexOf(part, this.starts[++line])) {
      while (this.starts[line + 1]! <= at) line++;
      yield line;
    }
  }
}

const numberColumns = [
  // For each entry, which is one spelling of a key, in the order of the keys' hashes. A type is an index in `typeNames`.
  ...["hashes", "types", "mentions", "weights"],
  // The entries, from the most telling down.
  "ranked",
  // For each link, in the order of the facts. A fact with one element links it to itself.
  ...["subjects", "objects", "linkRelations", "linkFacts"],
  // For each value that another fact could contradict. See `StatedValue`.
  ...["valueSubjects", "valueObjects", "valueRelations", "valueFacts", "valueFrames", "valueCertainties"],
  // For each relation. Relation 0 is "named with".
  "relationQualifiers",
  // For each fact.
  "pages",
] as const;
const textColumns = ["keys", "names", "typeNames", "relationTypes", "relationConditions", "factIds"] as const;

type Columns<Numbers, Texts> = Record<(typeof numberColumns)[number], Numbers> &
  Record<(typeof textColumns)[number], Texts>;

/** The graph of a few thousand facts of one document, by columns. */
export type Segment = Columns<Uint32Array, PackedStrings> & { bytes: number };

export function packSegment(columns: Columns<number[], string[]>): Uint8Array {
  const numbers = numberColumns.map((name) => new Uint32Array(columns[name]));
  const texts = textColumns.map((name) => [...columns[name], ""].join("\n"));
  return Buffer.concat([
    ...[Uint32Array.from(numbers, (column) => column.length), ...numbers].map(({ buffer }) => new Uint8Array(buffer)),
    Buffer.from(JSON.stringify(texts)),
  ]);
}

export function openSegment(data: Uint8Array): Segment {
  let offset = 0;
  const take = (length: number) =>
    new Uint32Array(new Uint8Array(data.subarray(offset, (offset += 4 * length))).buffer);
  const lengths = take(numberColumns.length);
  const numbers = numberColumns.map((name, at) => [name, take(lengths[at]!)]);
  const texts: string[] = JSON.parse(new TextDecoder().decode(data.subarray(offset)));
  const lines = textColumns.map((name, at) => [name, new PackedStrings(texts[at]!)]);
  return { ...Object.fromEntries([...numbers, ...lines]), bytes: data.length };
}

export const typeAt = ({ typeNames, types }: Segment, entry: number): ElementType => typeNames.at(types[entry]!);

/** The entries that spell a key. */
export function entriesOf({ hashes, keys }: Segment, key: string, hash = hashOf(key)): number[] {
  let [low, high] = [0, hashes.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (hashes[middle]! < hash) low = middle + 1;
    else high = middle;
  }
  const entries: number[] = [];
  for (; hashes[low] === hash; low++) if (keys.at(low) === key) entries.push(low);
  return entries;
}
