import { useApi } from "@/components/api/hooks";
import { useDocument } from "@/components/document/context";
import type { Page, PageList } from "@/lib/documents/schemas/text";
import { estimatedPages } from "@/lib/readers/office/estimated";

const trustedFrom = 0.8;

export const isEstimate = ({ code }: { code: string }) => code === estimatedPages().code;

/** It says what the page's picture shows and the text lacks, and casts no doubt on the text that was read. */
export const isRemark = ({ code }: { code: string }) => code === "picture_unread" || code === "diagram_flattened";

export const isDoubtful = (page: Page) =>
  page.status === "failed" ||
  !page.warnings.every((warning) => isEstimate(warning) || isRemark(warning)) ||
  (page.confidence ?? 1) < trustedFrom;

/** The pages that were asked for, which after a page range need not start at 1 or follow each other. */
export function usePages(): Page[] {
  const { document, path } = useDocument();
  // The list is long, so while pages are being read it is fetched again only for each twentieth of them.
  const { total, done, failed } = document.pages;
  const version = done + failed < total ? -Math.ceil((20 * (done + failed)) / total) - 1 : document.textVersion;
  return useApi<PageList>(`${path}/pages`, { version }).data?.pages ?? [];
}
