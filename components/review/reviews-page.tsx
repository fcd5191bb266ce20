"use client";

import { ClipboardCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { withQuery } from "@/components/api/client";
import { documentLink } from "@/components/document/links";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/field";
import { Link } from "@/components/ui/link";
import { Badge, Empty, Failed, Loading } from "@/components/ui/states";
import { useTime } from "@/components/ui/use-time";
import type { RecentReviewList } from "@/lib/review/schemas/reviews";
import { card, Frame } from "./frame";
import { type Grade, gradeTones, isUnderWay } from "./grades";
import { checkNames, NewReviewButton } from "./new-review";
import { usePolled } from "./use-polled";

const pageSize = 30;
const toLookAt: Grade[] = ["error", "warning", "hint", "fail", "not-found", "unchecked"];

function ReviewRow({ review }: { review: RecentReviewList["reviews"][number] }) {
  const t = useTranslations();
  const time = useTime();
  const { documentId, documentName, check, checklist, status, counts, outdated, startedAt } = review;
  const open = toLookAt.filter((grade) => counts[grade]);
  const about = [
    t(`tabs.${check}`),
    checklist && (checklist.deleted ? t("review.deletedName", { name: checklist.name }) : checklist.name),
    time(startedAt),
    outdated && t("checklists.outdated"),
  ];
  return (
    <li>
      <Link
        href={withQuery(documentLink(documentId), { tab: check, checklist: checklist?.id })}
        className="flex gap-x-4 gap-y-1.5 px-4 py-3 -outline-offset-2 hover:bg-desk max-sm:flex-col sm:items-center"
      >
        <span className="min-w-0 flex-1 wrap-anywhere">
          <span className="block font-medium">{documentName}</span>
          <span className="text-xs text-muted">{about.filter(Boolean).join(" · ")}</span>
        </span>
        <span className="flex flex-wrap gap-1.5">
          {status !== "done" && (
            <Badge tone={isUnderWay(review) ? "info" : "warning"}>{t(`review.status.${status}`)}</Badge>
          )}
          {open.map((grade) => (
            <Badge key={grade} tone={gradeTones[grade]}>
              {t(`review.counts.${grade}`, { count: counts[grade]! })}
            </Badge>
          ))}
          {status === "done" && open.length === 0 && <Badge>{t("review.list.nothingOpen")}</Badge>}
        </span>
      </Link>
    </li>
  );
}

/** The reviews that were run on any document, latest first. */
export function ReviewsPage() {
  const t = useTranslations();
  const [{ check, offset }, show] = useState({ check: "", offset: 0 });
  const { data, error, mutate } = usePolled<RecentReviewList>(
    withQuery("/api/reviews", { check, offset, limit: pageSize }),
    ({ reviews }) => reviews.some(isUnderWay),
  );
  return (
    <Frame page="reviews" action={<NewReviewButton />}>
      {(check || Boolean(data?.total)) && (
        <Select
          aria-label={t("review.filter")}
          className="sm:max-w-56"
          value={check}
          onChange={({ target }) => show({ check: target.value, offset: 0 })}
        >
          <option value="">{t("review.list.all")}</option>
          {checkNames.map((name) => (
            <option key={name} value={name}>
              {t(`tabs.${name}`)}
            </option>
          ))}
        </Select>
      )}
      {!data && (error ? <Failed error={error} retry={mutate} /> : <Loading />)}
      {data?.total === 0 && <Empty icon={ClipboardCheck} title={t("review.list.none")} />}
      <ul className={`${card} divide-y overflow-hidden empty:hidden`}>
        {data?.reviews.map((review) => (
          <ReviewRow key={review.documentId + review.id} review={review} />
        ))}
      </ul>
      {data && (offset > 0 || data.total > pageSize) && (
        <div className="flex justify-between">
          <Button disabled={offset === 0} onClick={() => show({ check, offset: offset - pageSize })}>
            {t("review.list.newer")}
          </Button>
          <Button disabled={offset + pageSize >= data.total} onClick={() => show({ check, offset: offset + pageSize })}>
            {t("review.list.older")}
          </Button>
        </div>
      )}
    </Frame>
  );
}
