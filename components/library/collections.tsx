import { Download, Folder, FolderPlus, Library, Users } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useSession } from "@/components/api/hooks";
import { ActionsMenu } from "@/components/ui/actions-menu";
import { Button, buttonClass } from "@/components/ui/button";
import { DeleteDialog, FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import type { Values } from "@/components/ui/form";
import { Link, sideLinkClass } from "@/components/ui/link";
import type { Collection } from "@/lib/documents/schemas/documents";
import { CollectionOptions } from "./collection-select";
import { ExportMenu } from "./export-menu";
import { useCollections } from "./use-collections";

function useEditLabel() {
  const t = useTranslations();
  return t(useSession()?.signInRequired ? "account.sharing.edit" : "library.rename");
}

function CollectionDialog({ collection, onClose }: { collection?: Collection; onClose: () => void }) {
  const t = useTranslations();
  const router = useRouter();
  const { refresh } = useCollections();
  const editLabel = useEditLabel();
  const canShare = useSession()?.signInRequired;
  async function save({ name, shared }: Values) {
    const values = { name, shared: canShare ? Boolean(shared) : undefined };
    const saved = await (collection
      ? request<Collection>(`/api/collections/${collection.id}`, "PATCH", values)
      : request<Collection>("/api/collections", "POST", values));
    await refresh();
    router.push(`/collections/${saved.id}`);
  }
  return (
    <FormDialog title={collection ? editLabel : t("library.newCollection")} onSubmit={save} onClose={onClose}>
      <Field label={t("common.name")}>
        <Input name="name" defaultValue={collection?.name} required maxLength={255} />
      </Field>
      {canShare && <Checkbox name="shared" label={t("account.sharing.share")} defaultChecked={collection?.shared} />}
    </FormDialog>
  );
}

export function CollectionLinks({ currentId }: { currentId?: string }) {
  const t = useTranslations("library");
  const { collections } = useCollections();
  const router = useRouter();
  const [creating, setCreating] = useState(false);
  return (
    <nav aria-label={t("collections")} className="flex shrink-0 gap-1 md:w-52 md:flex-col md:gap-0.5">
      <div className="min-w-0 flex-1 md:hidden">
        <Select
          aria-label={t("collection")}
          value={currentId ?? ""}
          onChange={({ target }) => router.push(target.value ? `/collections/${target.value}` : "/")}
        >
          <CollectionOptions />
        </Select>
      </div>
      <div className="space-y-0.5 max-md:hidden">
        <Link href="/" aria-current={!currentId && "page"} className={sideLinkClass}>
          <Library />
          {t("all")}
        </Link>
        {collections?.map(({ id, name, documentCount, shared }) => (
          <Link
            key={id}
            href={`/collections/${id}`}
            aria-current={id === currentId && "page"}
            className={sideLinkClass}
          >
            {shared ? <Users /> : <Folder />}
            <span className="flex-1 truncate">{name}</span>
            <span className="text-xs tabular-nums">{documentCount}</span>
          </Link>
        ))}
      </div>
      <Button variant="quiet" icon={FolderPlus} className="justify-start gap-2" onClick={() => setCreating(true)}>
        {t("newCollection")}
      </Button>
      {creating && <CollectionDialog onClose={() => setCreating(false)} />}
    </nav>
  );
}

/** Without an id, it downloads all of the user's documents. */
export function CollectionDownload({ id }: { id?: string }) {
  const t = useTranslations("library");
  return (
    <div className="ml-auto">
      {id ? (
        <ExportMenu path={`/api/collections/${id}`} menu="collection" />
      ) : (
        <a href="/api/archive" download className={buttonClass()}>
          <Download />
          {t("downloadAll")}
        </a>
      )}
    </div>
  );
}

function DeleteCollectionDialog({
  collection: { id, name },
  onClose,
}: {
  collection: Collection;
  onClose: () => void;
}) {
  const t = useTranslations("library");
  const router = useRouter();
  const count = useCollections().collections?.find((one) => one.id === id)?.documentCount ?? 0;
  return (
    <DeleteDialog
      title={t("deleteTitle")}
      description={t("deleteWarning", { name, count })}
      disabled={count > 0}
      onSubmit={() => request(`/api/collections/${id}`, "DELETE").then(() => router.replace("/"))}
      onClose={onClose}
    />
  );
}

export function CollectionMenu({ collection }: { collection: Collection }) {
  const t = useTranslations("common");
  const editLabel = useEditLabel();
  if (useSession()?.user?.id !== collection.ownerId) return null;
  return (
    <ActionsMenu
      label={t("actionsFor", { name: collection.name })}
      editLabel={editLabel}
      edit={(close) => <CollectionDialog collection={collection} onClose={close} />}
      remove={(close) => <DeleteCollectionDialog collection={collection} onClose={close} />}
    />
  );
}
