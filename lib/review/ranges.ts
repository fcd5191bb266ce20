/** Such as `1-3, 7`. */
export function listRanges(ranges: [from: number, to: number][]): string {
  const joined: [number, number][] = [];
  for (const [from, to] of ranges.toSorted(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && from <= last[1] + 1) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined.map(([from, to]) => (from === to ? from : `${from}-${to}`)).join(", ");
}
