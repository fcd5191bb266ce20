"use client";

import { Plus, Table2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { CollectionSelect } from "@/components/library/collection-select";
import { NoDocumentsNote } from "@/components/library/no-documents-note";
import { buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Page } from "@/components/ui/page";
import { Badge, Empty, Failed, Loading } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import type { GridList } from "@/lib/grids/schemas";

export function GridsPage() {
  const t = useTranslations("grids");
  const [read, change] = useAddress();
  const collection = read("collection");
  const { data, error, mutate } = useApi<GridList>("/api/grids", { refreshInterval: 5_000 });
  const grids = data?.grids.filter(({ collectionId }) => !collection || collectionId === collection);
  const actions = (
    <div className="flex gap-2">
      <CollectionSelect value={collection} onChange={(chosen) => change({ collection: chosen })} />
      <Link href={withQuery("/grids/new", { collection })} className={buttonClass("primary")}>
        <Plus /> <span className="max-sm:sr-only">{t("new")}</span>
      </Link>
    </div>
  );
  return (
    <Page title={t("title")} about={t("intro")} action={actions}>
      <NoDocumentsNote />
      {!grids && (error ? <Failed error={error} retry={mutate} /> : <Loading />)}
      {grids?.length === 0 && (
        <Empty icon={Table2} title={t(collection ? "noneInCollection" : "none")}>
          {t("noneHint")}
        </Empty>
      )}
      {grids && grids.length > 0 && (
        <ul className="divide-y overflow-hidden rounded-lg border bg-paper">
          {grids.map(({ id, name, columns, counts, status, sharing, documentCount }) => (
            <li key={id}>
              <Link
                href={`/grids/${id}`}
                className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3 hover:bg-desk"
              >
                <div className="min-w-48 flex-1">
                  <p className="truncate font-medium">{name}</p>
                  <p className="truncate text-xs text-muted">{columns.map((column) => column.name).join(" · ")}</p>
                </div>
                {sharing !== "private" && <Badge>{t("shared")}</Badge>}
                {status !== "done" && (
                  <Badge tone={status === "filling" ? "success" : "warning"}>{t(`status.${status}`)}</Badge>
                )}
                <span className="text-xs text-muted tabular-nums">
                  {t("summary", {
                    documents: documentCount,
                    rows: counts.open + counts.verified + counts.rejected,
                    verified: counts.verified,
                  })}
                </span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </Page>
  );
}
