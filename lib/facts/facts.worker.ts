import type { Block } from "@/lib/document/model";
import type { Chunk } from "@/lib/sections/chunk";
import { completeTerms } from "./elements/statistics";
import { encodeFact } from "./encoded-fact";
import { extractFacts } from "./extract";
import { tableFacts, type TableOptions } from "./table";

export const completeTermsOf = (given: Parameters<typeof completeTerms>) => completeTerms(...given);

export const extractVerbatim = (chunk: Chunk) => extractFacts(chunk);

type TableJob = { block: Block; path: string[]; options: TableOptions };

export const extractTable = ({ block, path, options }: TableJob) => tableFacts(block, path, options);

export const encodeTables = (jobs: TableJob[]) => jobs.map((job) => extractTable(job).map(encodeFact));
