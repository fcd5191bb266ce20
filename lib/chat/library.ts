import type { Block, Span } from "@/lib/document/model";
import type { Corpus, Found } from "@/lib/search/corpus";

/** A span of a block, and the heading above it. */
export interface Extract extends Span {
  documentId: string;
  title: string;
  block: Block;
}

/** The documents that a conversation is about. */
export interface Library {
  corpus(): Promise<Corpus>;
  /** Every block of every document in order, read only as far as it is wanted. */
  blocks(): AsyncIterable<{ documentId: string; block: Block }>;
  /** The first blocks of a passage's section, or those from the passage on. */
  blocksFrom(found: Found, start: "section" | "passage"): Promise<Block[]>;
  /** The key elements of a passage's supported facts. */
  elementsOf(found: Found): Promise<string[]>;
  namesOf(documentIds: string[]): Promise<Map<string, string>>;
}

/** An earlier turn of the conversation. */
export interface Exchange {
  question: string;
  answer: string;
}

export const extractOf = ({ documentId, title, block, place: { start, end } }: Found): Extract => ({
  documentId,
  title,
  block,
  start,
  end,
});

export const keyOf = ({ documentId, block, start }: Extract): string => `${documentId} ${block.id} ${start}`;

export const keyOfFound = (found: Found): string => keyOf(extractOf(found));
