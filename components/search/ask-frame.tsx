import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { withQuery } from "@/components/api/client";
import { CollectionSelect } from "@/components/library/collection-select";
import { NoDocumentsNote } from "@/components/library/no-documents-note";
import { Page } from "@/components/ui/page";
import { useAddress } from "@/components/ui/use-address";

const ways = ["search", "chat"] as const;

/** Search and chat are two ways to ask, so the collection and the typed words go from one to the other. */
export function AskFrame({ way, children }: { way: (typeof ways)[number]; children: ReactNode }) {
  const t = useTranslations();
  const [read, change] = useAddress();
  const [collection, q] = [read("collection"), read("q")];
  return (
    <Page
      fills={way === "chat"}
      title={t("navigation.ask")}
      action={
        <CollectionSelect
          value={collection}
          onChange={(chosen) => change({ collection: chosen, page: undefined, conversation: undefined })}
        />
      }
      tabs={ways.map((one) => ({
        href: withQuery(`/${one}`, { collection, q }),
        label: t(`tabs.${one}`),
        current: one === way,
      }))}
    >
      <NoDocumentsNote />
      {children}
    </Page>
  );
}
