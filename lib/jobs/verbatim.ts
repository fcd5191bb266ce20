import { createPool } from "@/lib/readers/pool";
import type { Chunk } from "@/lib/sections/chunk";

// One thread keeps up with the database, and each further one would hold its own copy of the dictionaries.
const inFactsWorker = createPool(1)<typeof import("@/lib/facts/facts.worker")>("facts");

export const extractVerbatim = (chunk: Chunk) => inFactsWorker("extractVerbatim", chunk);
