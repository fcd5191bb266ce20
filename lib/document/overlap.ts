import type { Span } from "./model";

/** Whether two spans share anything, or lie less than `slack` apart. An empty one overlaps a span that it is inside. */
export const overlaps = (a: Span, b: Span, slack = 0): boolean => a.start < b.end + slack && b.start < a.end + slack;
