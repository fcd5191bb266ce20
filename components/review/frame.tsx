import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { NoDocumentsNote } from "@/components/library/no-documents-note";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";

const tabs = { reviews: "/reviews", checklists: "/reviews/checklists", timeline: "/reviews/timeline" };

export const card = "rounded-lg border bg-paper";

const linkToWords = (text: ReactNode) => (
  <Link href="/reviews/words" className="link">
    {text}
  </Link>
);

interface Props {
  page: keyof typeof tabs;
  /** Of one thing that is open under that tab. */
  title?: string;
  action?: ReactNode;
  children: ReactNode;
}

/** What the review pages share: their title, and the links between them. */
export function Frame({ page, title, action, children }: Props) {
  const t = useTranslations();
  return (
    <Page
      title={title ?? t("navigation.reviews")}
      about={title ? undefined : t.rich(`review.intro.${page}`, { link: linkToWords })}
      action={action}
      tabs={Object.entries(tabs).map(([id, href]) => ({ href, label: t(`review.pages.${id}`), current: id === page }))}
    >
      {page !== "checklists" && <NoDocumentsNote />}
      {children}
    </Page>
  );
}
