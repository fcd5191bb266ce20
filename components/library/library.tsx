"use client";

import { useParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import NotFound from "@/app/not-found";
import { Badge } from "@/components/ui/states";
import { useTitle } from "@/components/ui/use-title";
import { UploadArea } from "@/components/upload/upload-area";
import { CollectionDownload, CollectionLinks, CollectionMenu } from "./collections";
import { DocumentRows } from "./document-rows";
import { useCollections } from "./use-collections";

/** All documents, or one collection's. */
export function Library() {
  const t = useTranslations("library");
  const sharing = useTranslations("account.sharing");
  const { id } = useParams<{ id?: string }>();
  const { collections, refresh } = useCollections();
  const [version, setVersion] = useState(0);
  const collection = collections?.find((collection) => collection.id === id);
  const title = id ? collection?.name : t("all");
  const hasDocuments = (collection ? [collection] : collections)?.some(({ documentCount }) => documentCount > 0);
  useTitle(title);
  if (id && collections && !collection) return <NotFound />;

  function reload() {
    setVersion((version) => version + 1);
    void refresh();
  }

  return (
    <div className="mx-auto flex w-full max-w-6xl gap-x-10 gap-y-4 p-4 max-md:flex-col max-lg:pb-20 md:px-6 md:pt-9 lg:pb-9">
      <CollectionLinks currentId={id} />
      <div className="flex min-w-0 flex-1 flex-col gap-5">
        <div className="flex h-8 items-center gap-2">
          <h1 className="truncate font-serif text-2xl font-semibold">{title}</h1>
          {collection?.shared && <Badge tone="success">{sharing("shared")}</Badge>}
          {collection && !collection.isDefault && <CollectionMenu collection={collection} />}
          {hasDocuments && <CollectionDownload id={id} />}
        </div>
        <UploadArea collectionId={id} compact={hasDocuments !== false} onUploaded={reload} />
        <DocumentRows key={id} collectionId={id} hasDocuments={hasDocuments} version={version} onChanged={reload} />
      </div>
    </div>
  );
}
