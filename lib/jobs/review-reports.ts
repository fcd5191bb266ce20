import type { Language } from "@/lib/errors";
import { reportText, type ReviewReport } from "@/lib/exports/review";
import type { StoredDocument } from "@/lib/store/documents";
import { hasEstimates } from "@/lib/store/pages";
import { listFindings } from "@/lib/store/review-findings";
import { listReviews, type StoredReview } from "@/lib/store/reviews";
import type { Context } from "./context";

export async function loadReport(
  { db }: Context,
  document: StoredDocument,
  review: StoredReview,
): Promise<ReviewReport> {
  const { spec, status, documentType, unchecked } = review;
  const { findings } = await listFindings(db, review);
  const names = { documentName: document.name, check: spec.check, checklist: spec.checklist };
  return { ...names, status, documentType, unchecked, findings, estimatedPages: await hasEstimates(db, document.id) };
}

/** Each of a document's reviews as text, for the combined file. */
export async function reviewReports(context: Context, document: StoredDocument, language: Language): Promise<string[]> {
  const reviews = await listReviews(context.db, document.id);
  return Promise.all(reviews.map(async (review) => reportText(await loadReport(context, document, review), language)));
}
