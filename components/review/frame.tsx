import clsx from "clsx";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PageHeading } from "@/components/ui/page";

const pages = {
  checklists: "/reviews",
  words: "/reviews/words",
  rules: "/reviews/rules",
  timeline: "/reviews/timeline",
};

export const card = "rounded-lg border bg-paper";

/** What the review pages share: their title, and the links between them. */
export function Frame({ page, title, children }: { page: keyof typeof pages; title?: string; children: ReactNode }) {
  const t = useTranslations();
  return (
    <div className="mx-auto flex w-full max-w-5xl flex-col gap-5 px-4 py-5 md:py-7">
      <nav aria-label={t("navigation.reviews")} className="flex gap-4 sm:gap-5 overflow-x-auto border-b">
        {Object.entries(pages).map(([id, href]) => (
          <Link
            key={id}
            href={href}
            aria-current={id === page ? "page" : undefined}
            className={clsx(
              "shrink-0 border-b-2 pb-2",
              id === page ? "border-accent" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {t(`review.pages.${id}`)}
          </Link>
        ))}
      </nav>
      <PageHeading title={title ?? t(`review.pages.${page}`)} about={title ? undefined : t(`review.intro.${page}`)} />
      {children}
    </div>
  );
}
