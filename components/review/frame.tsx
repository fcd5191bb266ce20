import clsx from "clsx";
import { SpellCheck } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { withQuery } from "@/components/api/client";
import { documentLink } from "@/components/document/links";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { PageHeading } from "@/components/ui/page";
import { DocumentPicker } from "./document-picker";

const pages = {
  checklists: "/reviews",
  words: "/reviews/words",
  rules: "/reviews/rules",
  timeline: "/reviews/timeline",
};

export const card = "rounded-lg border bg-paper";

/** The reviews themselves are beside each document, where a newcomer would not look first. */
function ReviewOne() {
  const t = useTranslations("review");
  const router = useRouter();
  const [picking, setPicking] = useState(false);
  return (
    <>
      <Button icon={SpellCheck} onClick={() => setPicking(true)}>
        <span className="max-sm:sr-only">{t("reviewOne")}</span>
      </Button>
      {picking && (
        <DocumentPicker
          single
          title={t("reviewOne")}
          action={t("open")}
          onPick={async ([id]) => router.push(withQuery(documentLink(id!), { tab: "typos" }))}
          onClose={() => setPicking(false)}
        />
      )}
    </>
  );
}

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
      <PageHeading
        action={!title && <ReviewOne />}
        title={title ?? t(`review.pages.${page}`)}
        about={title ? undefined : t(`review.intro.${page}`)}
      />
      {children}
    </div>
  );
}
