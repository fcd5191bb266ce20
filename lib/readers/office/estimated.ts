import { defineNotice } from "@/lib/errors";

/** On every page of a document whose page numbers are not the file's own. */
export const estimatedPages = defineNotice("estimated_pages", () => ({
  en: "Page numbers are estimates, since the file does not record exactly where its pages end. For exact numbers, save it as PDF.",
  zh: "页码为估算值：文件没有准确记录分页位置。如需准确页码，请另存为 PDF。",
}));
