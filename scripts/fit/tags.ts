import type { Tag } from "@/lib/readers/pdf/tags";

/** The tag at a point. */
export const tagAt = (tags: Tag[], x: number, y: number): Tag | undefined =>
  tags.find(({ box }) => box[0] - 2 <= x && x <= box[2] + 2 && box[1] <= y && y <= box[3] + 1);
