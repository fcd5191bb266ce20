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

function writePostings(bytes: number[], occurrences: number[], passageOf: Uint32Array): void {
  let passages = 0;
  for (let at = 0; at < occurrences.length; at++)
    if (at === 0 || passageOf[occurrences[at]!] !== passageOf[occurrences[at - 1]!]) passages++;
  writeInteger(bytes, passages);
  for (let at = 0, previous = 0; at < occurrences.length;) {
    const unit = occurrences[at]!;
    let count = 0;
    for (; occurrences[at] === unit; at++) count++;
    writeInteger(bytes, 2 * (unit - previous) + Number(count > 1));
    if (count > 1) writeInteger(bytes, count);
    previous = unit;
  }
}

function buildSegment(units: Unit[]): Uint8Array {
  // Keys are kept as signed 32-bit numbers, since a Map is far quicker with small integers.
  const occurrences = new Map<number, number[]>();
  const totals = new Uint32Array(4);
  const lengths = new Uint16Array(units.length);
  const passageOf = new Uint32Array(units.length);
  const addressStarts = new Uint32Array(units.length + 1);
  const [starts, codes] = [new Uint32Array(units.length + 1), [] as number[]];
  for (const [unit, { kind, address, text, ownFrom = 0 }] of units.entries()) {
    let length = 0;
    scanTokens(text, (key, start, end) => {
      length++;
      if (start >= ownFrom) codes.push(codeOfToken(text, { key, start, end }));
      const list = occurrences.get(key | 0);
      if (list) list.push(unit);
      else occurrences.set(key | 0, [unit]);
    });
    lengths[unit] = Math.min(length, 0xffff);
    const total = kind === unitKinds.passage ? 0 : 2;
    totals[total]!++;
    totals[total + 1]! += length;
    starts[unit + 1] = codes.length;
    passageOf[unit] = totals[0]!;
    addressStarts[unit + 1] = addressStarts[unit]! + Buffer.byteLength(address);
  }

  const keys = Uint32Array.from(occurrences.keys()).sort();
  const postingStarts = new Uint32Array(keys.length + 1);
  const postings: number[] = [];
  for (const [at, key] of keys.entries()) {
    writePostings(postings, occurrences.get(key | 0)!, passageOf);
    postingStarts[at + 1] = postings.length;
  }
  const kinds = Uint8Array.from(units, (unit) => unit.kind);
  const addresses = Buffer.from(units.map((unit) => unit.address).join(""));
  const arrays = { totals, keys, postingStarts, addressStarts, lengths, kinds, addresses };
  const headingUnits = Uint32Array.from(units.keys()).filter((unit) => units[unit]!.opens);
  const headingKeys = headingUnits.map((unit) => nameKeyOf(nameTokensOf(units[unit]!.opens!)));
  const wording = { starts, headingKeys, headingUnits, codes: Uint16Array.from(codes) };
  return packSegment({ ...arrays, postings: new Uint8Array(postings) }, wording);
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
