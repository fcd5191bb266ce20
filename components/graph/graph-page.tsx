"use client";

import { useTranslations } from "next-intl";
import { useSyncExternalStore } from "react";
import { withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { ExportMenu } from "@/components/library/export-menu";
import { NoDocumentsNote } from "@/components/library/no-documents-note";
import { useCollections } from "@/components/library/use-collections";
import { Select } from "@/components/ui/field";
import { Loading } from "@/components/ui/states";
import { useAddress } from "@/components/ui/use-address";
import { useTitle } from "@/components/ui/use-title";
import type { DocumentList } from "@/lib/documents/schemas/documents";
import { Explorer } from "./explorer";
import { noPlace } from "./use-place";

function watchWidth(notify: () => void) {
  addEventListener("resize", notify);
  return () => removeEventListener("resize", notify);
}

export function GraphPage() {
  const t = useTranslations();
  const [read, change] = useAddress();
  const { collections } = useCollections();
  const documentId = read("document");
  const collectionId =
    read("collection") ?? (collections?.find((one) => one.documentCount > 0) ?? collections?.[0])?.id;
  const { data } = useApi<DocumentList>(
    collectionId ? withQuery("/api/documents", { collectionId, limit: 500 }) : null,
  );
  const roomy = useSyncExternalStore(
    watchWidth,
    () => innerWidth >= 1100,
    () => true,
  );
  const exported = documentId
    ? `/api/documents/${encodeURIComponent(documentId)}`
    : `/api/collections/${encodeURIComponent(collectionId ?? "")}`;
  useTitle(t("navigation.graph"));

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <div className="flex flex-wrap items-center gap-2 px-4 py-3">
        <h1 className="mr-auto font-serif text-2xl font-semibold">{t("graph.title")}</h1>
        <div className="grid grid-cols-2 gap-2 max-sm:order-last max-sm:w-full sm:w-104">
          <Select
            aria-label={t("graph.collection")}
            value={collectionId ?? ""}
            onChange={(event) => change({ ...noPlace, collection: event.target.value, document: undefined })}
          >
            {collections?.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
          <Select
            aria-label={t("graph.document")}
            value={documentId ?? ""}
            onChange={(event) => change({ ...noPlace, document: event.target.value })}
          >
            <option value="">{t("graph.wholeCollection")}</option>
            {data?.documents.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </Select>
        </div>
        <ExportMenu path={exported} menu="graph" />
      </div>
      <NoDocumentsNote className="mx-4 mb-3" />
      <div className="flex min-h-120 flex-1 flex-col border-t bg-paper">
        {collectionId ? (
          <Explorer
            key={documentId ?? collectionId}
            scope={documentId ? { documentId } : { collectionId }}
            collectionId={collectionId}
            roomy={roomy}
          />
        ) : (
          <Loading />
        )}
      </div>
    </div>
  );
}
