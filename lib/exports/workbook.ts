import { inWorker } from "@/lib/readers/pool";
import type { Sheet } from "./spreadsheet";

export const inSpreadsheetWorker = inWorker<typeof import("./spreadsheet.worker")>("spreadsheet");

/** `toXlsx`, away from the thread that serves requests. */
export const writeWorkbook = (sheets: Sheet[]): Promise<Uint8Array> => inSpreadsheetWorker("toXlsx", sheets);
