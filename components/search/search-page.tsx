"use client";

import { useTranslations } from "next-intl";
import { useEffect, useState } from "react";
import { Input } from "@/components/ui/field";
import { useAddress } from "@/components/ui/use-address";
import { AskFrame } from "./ask-frame";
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
    <AskFrame way="search">
      <div role="search">
        <Input
          type="search"
          autoFocus
          maxLength={500}
          aria-label={t("label")}
          placeholder={t("label")}
          value={typed ?? q}
          onChange={(event) => setTyped(event.target.value)}
        />
      </div>
      <div className="flex flex-col overflow-hidden rounded-lg border bg-paper">
        <HitList
          q={q}
          scope={{ collectionId }}
          view={{ kind: read("kind"), page: read("page") }}
          onView={(view) => change({ ...view })}
        />
      </div>
    </AskFrame>
  );
}
