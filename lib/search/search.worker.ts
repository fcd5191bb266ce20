import { codeOfToken, nameKeyOf, nameTokensOf } from "./phrases";
import { packSegment } from "./segment";
import { scanTokens } from "./tokens";
import { type Excerpt, groupsOf, type Unit, unitKinds } from "./units";

/** Keeps a segment well under MySQL's limit on a packet, however long a block is. */
const segmentCharacters = 800_000;

function writeInteger(bytes: number[], value: number): void {
  for (; value >= 0x80; value >>>= 7) bytes.push((value & 0x7f) | 0x80);
  bytes.push(value);
}

function writePostings(bytes: number[], units: Uint32Array, from: number, to: number, passageOf: Uint32Array): void {
  let passages = 0;
  for (let at = from; at < to; at++) if (at === from || passageOf[units[at]!] !== passageOf[units[at - 1]!]) passages++;
  writeInteger(bytes, passages);
  for (let at = from, previous = 0; at < to;) {
    const unit = units[at]!;
    let count = 0;
    for (; at < to && units[at] === unit; at++) count++;
    writeInteger(bytes, 2 * (unit - previous) + Number(count > 1));
    if (count > 1) writeInteger(bytes, count);
    previous = unit;
  }
}

/** Each token's key, and the unit that it is in. */
interface Occurrences {
  keys: Uint32Array;
  units: Uint32Array;
}

/** A stable radix sort, by the keys' lower half and then their upper. A list for each key would keep the collector busy. */
function sortedByKey(occurrences: Occurrences, count: number): Occurrences {
  return [0, 16].reduce(({ keys, units }, shift) => {
    const sorted = { keys: new Uint32Array(count), units: new Uint32Array(count) };
    const starts = new Uint32Array(0x10001);
    for (let at = 0; at < count; at++) starts[((keys[at]! >>> shift) & 0xffff) + 1]!++;
    for (let half = 1; half < starts.length; half++) starts[half]! += starts[half - 1]!;
    for (let at = 0; at < count; at++) {
      const place = starts[(keys[at]! >>> shift) & 0xffff]!++;
      sorted.keys[place] = keys[at]!;
      sorted.units[place] = units[at]!;
    }
    return sorted;
  }, occurrences);
}

function postingsOf({ keys: all, units }: Occurrences, passageOf: Uint32Array) {
  const [keys, starts, bytes]: [number[], number[], number[]] = [[], [0], []];
  for (let from = 0, to = 0; from < all.length; from = to) {
    while (to < all.length && all[to] === all[from]) to++;
    writePostings(bytes, units, from, to, passageOf);
    keys.push(all[from]!);
    starts.push(bytes.length);
  }
  return { keys: new Uint32Array(keys), postingStarts: new Uint32Array(starts), postings: new Uint8Array(bytes) };
}

function buildSegment(units: Unit[]): Uint8Array {
  const mostTokens = units.reduce((sum, { text }) => sum + text.length, 0);
  const occurrences = { keys: new Uint32Array(mostTokens), units: new Uint32Array(mostTokens) };
  const codes = new Uint16Array(mostTokens);
  let [tokenCount, codeCount] = [0, 0];
  const totals = new Uint32Array(4);
  const lengths = new Uint16Array(units.length);
  const passageOf = new Uint32Array(units.length);
  const addressStarts = new Uint32Array(units.length + 1);
  const starts = new Uint32Array(units.length + 1);
  for (const [unit, { kind, address, text, ownFrom = 0 }] of units.entries()) {
    let length = 0;
    scanTokens(text, (key, start, end) => {
      length++;
      if (start >= ownFrom) codes[codeCount++] = codeOfToken(text, { key, start, end });
      occurrences.keys[tokenCount] = key;
      occurrences.units[tokenCount++] = unit;
    });
    lengths[unit] = Math.min(length, 0xffff);
    const total = kind === unitKinds.passage ? 0 : 2;
    totals[total]!++;
    totals[total + 1]! += length;
    starts[unit + 1] = codeCount;
    passageOf[unit] = totals[0]!;
    addressStarts[unit + 1] = addressStarts[unit]! + Buffer.byteLength(address);
  }

  const { keys, postingStarts, postings } = postingsOf(sortedByKey(occurrences, tokenCount), passageOf);
  const kinds = Uint8Array.from(units, (unit) => unit.kind);
  const addresses = Buffer.from(units.map((unit) => unit.address).join(""));
  const arrays = { totals, keys, postingStarts, addressStarts, lengths, kinds, addresses };
  const headingUnits = Uint32Array.from(units.keys()).filter((unit) => units[unit]!.opens);
  const headingKeys = headingUnits.map((unit) => nameKeyOf(nameTokensOf(units[unit]!.opens!)));
  const wording = { starts, headingKeys, headingUnits, codes: codes.slice(0, codeCount) };
  return packSegment({ ...arrays, postings }, wording);
}

export function buildSegments(excerpt: Excerpt): Uint8Array[] {
  const segments: Uint8Array[] = [];
  let [units, size]: [Unit[], number] = [[], 0];
  for (const group of groupsOf(excerpt)) {
    for (const unit of group) {
      units.push(unit);
      size += unit.text.length + unit.address.length;
    }
    if (size < segmentCharacters) continue;
    segments.push(buildSegment(units));
    [units, size] = [[], 0];
  }
  return units.length > 0 ? [...segments, buildSegment(units)] : segments;
}

/** Takes the text that the excerpt's digest was made of, which is cheaper to copy to a thread than the excerpt. */
export const buildFromJson = (written: string): Uint8Array[] => buildSegments(JSON.parse(written)[1]);
