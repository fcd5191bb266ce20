import type { Point } from "./layout";

/** A rectangle by its middle. */
export type Area = Point & { width: number; height: number };

export interface Label {
  width: number;
  height: number;
  /** Where its middle may go, the best place first. */
  places: Point[];
  /** What it must stay clear of, besides other labels. */
  avoids?: Area[];
}

const covers = (a: Area, b: Area) =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

/** Gives each label in turn its first free place. One that has none is left out until a zoom makes room. */
export function placeLabels<Given extends Label>(labels: Given[]): (Given & Point)[] {
  const placed: (Given & Point)[] = [];
  for (const label of labels) {
    const isFree = (place: Point) => {
      const isCovered = covers.bind(null, { ...place, width: label.width, height: label.height });
      return !placed.some(isCovered) && !label.avoids?.some(isCovered);
    };
    const place = label.places.find(isFree);
    if (place) placed.push({ ...label, ...place });
  }
  return placed;
}
