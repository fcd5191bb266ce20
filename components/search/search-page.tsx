"use client";

import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { Input } from "@/components/ui/field";
import { useAddress } from "@/components/ui/use-address";
import { Page } from "@/components/ui/page";
import { CollectionSelect } from "./collection-select";
import { HitList } from "./hit-list";

export function SearchPage() {
  const t = useTranslations("search");
  const [read, change] = useAddress();
  const [q = "", collectionId] = [read("q"), read("collection")];
  const [typed, setTyped] = useState<string>();
  useEffect(() => {
    if (typed === undefined) return;
    const timer = setTimeout(() => change({ q: typed.trim(), page: undefined }), 200);
    return () => clearTimeout(timer);
  }, [typed, change]);

  return (
    <Page title={t("title")}>
      <div role="search" className="grid gap-2 sm:grid-cols-[1fr_12rem]">
        <Input
          type="search"
          autoFocus
          maxLength={500}
          aria-label={t("label")}
          placeholder={t("label")}
          value={typed ?? q}
          onChange={(event) => setTyped(event.target.value)}
        />
        <CollectionSelect value={collectionId} onChange={(collection) => change({ collection, page: undefined })} />
      </div>
      <div className="flex flex-col overflow-hidden rounded-lg border bg-paper">
        <HitList
          q={q}
          scope={{ collectionId }}
          view={{ kind: read("kind"), page: read("page") }}
          onView={(view) => change({ ...view })}
        />
      </div>
    </Page>
  );
}
