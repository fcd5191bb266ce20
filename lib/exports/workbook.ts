import { inWorker } from "@/lib/readers/pool";
import type { Sheet } from "./spreadsheet";

/** `toXlsx`, away from the thread that serves requests. */
export const writeWorkbook = (sheets: Sheet[]): Promise<Uint8Array> =>
  inWorker<typeof import("./spreadsheet.worker")>("spreadsheet")("toXlsx", sheets);
