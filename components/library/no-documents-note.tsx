import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { Note } from "@/components/ui/states";
import { useCollections } from "./use-collections";

const linkToLibrary = (text: ReactNode) => (
  <Link href="/" className="link">
    {text}
  </Link>
);

/** Tells a newcomer where to start, on a page that needs documents. It shows nothing once there are some. */
export function NoDocumentsNote({ className }: { className?: string }) {
  const t = useTranslations("library");
  const isEmpty = useCollections().collections?.every(({ documentCount }) => documentCount === 0);
  return isEmpty && <Note className={className}>{t.rich("noDocuments", { link: linkToLibrary })}</Note>;
}
