import { withQuery } from "@/components/api/client";
import type { Span } from "@/lib/document/model";

export type BlockSpan = Span & { blockId: string };

type Spot = Partial<BlockSpan & { page: number }>;

/** The parameters of a document's address that say where the reader is. */
export const queryOfSpot = ({ blockId, start, end, page }: Spot = {}) => ({
  block: blockId,
  start,
  end,
  page: blockId ? undefined : page,
});

/** Opens a document with a span highlighted, or at a page. */
export const documentLink = (id: string, at?: Spot): string => withQuery(`/documents/${id}`, queryOfSpot(at));
