import fc from "fast-check";
import { expect, test } from "vitest";
import { placeLabels } from "@/components/graph/labels";

const point = fc.record({ x: fc.nat(200), y: fc.nat(60) });
const label = fc.record({
  width: fc.integer({ min: 1, max: 120 }),
  height: fc.constant(14),
  places: fc.array(point, { minLength: 1, maxLength: 3 }),
});

test("no label of a graph lies over another, and the first has its best place", () => {
  fc.assert(
    fc.property(fc.array(label, { minLength: 1, maxLength: 30 }), (labels) => {
      const placed = placeLabels(labels);
      expect(placed[0]).toMatchObject(labels[0]!.places[0]!);
      for (const [at, a] of placed.entries())
        for (const b of placed.slice(at + 1))
          expect(Math.abs(a.x - b.x) >= (a.width + b.width) / 2 || Math.abs(a.y - b.y) >= 14).toBe(true);
    }),
  );
});

test("a label moves on from what it must avoid, and is left out when no place is free", () => {
  const places = [0, 50].map((x) => ({ x, y: 0 }));
  const one = { width: 40, height: 14, places, avoids: [{ x: 0, y: 0, width: 8, height: 8 }] };
  expect(placeLabels([one, one])).toMatchObject([{ x: 50 }]);
});
