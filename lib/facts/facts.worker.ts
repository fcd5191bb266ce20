import type { Chunk } from "@/lib/sections/chunk";
import { extractFacts } from "./extract";

export const extractVerbatim = (chunk: Chunk) => extractFacts(chunk);
