"use client";

import { Copy, Download, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { ReleaseButton } from "@/components/account/release-button";
import { request } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { Button, IconButton } from "@/components/ui/button";
import { DeleteDialog } from "@/components/ui/dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Failed, Loading, Note } from "@/components/ui/states";
import type { Checklist } from "@/lib/review/schemas/settings";
import { ChecklistEditor, ItemList, MarkNote } from "./checklist-editor";
import { VerdictTable } from "./checklist-table";
import { Frame } from "./frame";
import { unsavedChecklist } from "./unsaved-checklists";

export function ChecklistPage() {
  const t = useTranslations("checklists");
  const common = useTranslations("common");
  const router = useRouter();
  const { id } = useParams<{ id: string }>();
  const path = `/api/checklists/${id}`;
  const { data: checklist, error, mutate } = useApi<Checklist>(path);
  const [mode, setMode] = useState<"edit" | "copy" | "delete" | undefined>(unsavedChecklist(id) && "edit");
  if (!checklist && !error) return <Loading />;
  if (!checklist)
    return (
      <Frame page="checklists">
        <Failed error={error!} retry={mutate} />
      </Frame>
    );
  const { name, items, editable, example } = checklist;
  const mark = items.find((item) => item.mark)?.mark;
  const close = () => void mutate().then(() => setMode(undefined));

  if (mode === "edit" || mode === "copy")
    return (
      <Frame page="checklists" title={name}>
        {mode === "edit" ? (
          <ChecklistEditor id={id} initial={checklist} onClose={close} />
        ) : (
          <ChecklistEditor initial={{ name: t("copyOf", { name }), shared: false, items }} onClose={close} />
        )}
      </Frame>
    );
  const actions = (
    <div className="flex gap-1">
      <Button icon={editable ? Pencil : Copy} onClick={() => setMode(editable ? "edit" : "copy")}>
        {t(editable ? "edit" : "copy")}
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label={common("actionsFor", { name })} />}>
        {editable && (
          <MenuItem icon={Copy} onSelect={() => setMode("copy")}>
            {t("copy")}
          </MenuItem>
        )}
        <MenuItem icon={Download} download={`${path}/export`}>
          {t("export")}
        </MenuItem>
        {editable && (
          <MenuItem icon={Trash2} onSelect={() => setMode("delete")}>
            {t("delete")}
          </MenuItem>
        )}
      </Menu>
    </div>
  );
  return (
    <Frame page="checklists" title={name} action={actions}>
      {example && <Note>{t("exampleNote")}</Note>}
      <MarkNote mark={mark}>
        <ReleaseButton kind="checklists" id={id} name={name} onReleased={mutate} />
      </MarkNote>
      <VerdictTable checklist={checklist} />
      <h2 className="font-semibold">{t("items")}</h2>
      <ItemList items={items} />
      {mode === "delete" && (
        <DeleteDialog
          title={t("deleteTitle")}
          description={t("deleteNote", { name })}
          onSubmit={() => request(path, "DELETE").then(() => router.push("/reviews/checklists"))}
          onClose={() => setMode(undefined)}
        />
      )}
    </Frame>
  );
}
