"use client";

import { FileSpreadsheet, ListPlus, Plus, ScrollText } from "lucide-react";
import { useTranslations } from "next-intl";
import { useRef, useState } from "react";
import { request } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Badge, Failed, Loading } from "@/components/ui/states";
import type { ChecklistList, DraftChecklist } from "@/lib/review/schemas/settings";
import { ChecklistEditor } from "./checklist-editor";
import { DocumentPicker } from "./document-picker";
import { card, Frame } from "./frame";
import { ImportDialog } from "./import-dialog";
import { unsavedChecklist } from "./unsaved-checklists";

export function ChecklistsPage() {
  const t = useTranslations("checklists");
  const common = useTranslations("common");
  const { data, error, mutate } = useApi<ChecklistList>("/api/checklists");
  const [draft, setDraft] = useState(unsavedChecklist());
  const [deriving, setDeriving] = useState(false);
  const fileInput = useRef<HTMLInputElement>(null);
  const [importing, setImporting] = useState<File>();

  if (draft)
    return (
      <Frame page="checklists" title={t("new")}>
        <ChecklistEditor initial={draft} onClose={() => setDraft(undefined)} />
      </Frame>
    );
  const add = (
    <Menu
      trigger={
        <Button variant="primary" icon={Plus}>
          {t("new")}
        </Button>
      }
    >
      <MenuItem icon={ListPlus} onSelect={() => setDraft({ name: "", shared: false, items: [] })}>
        {t("blank")}
      </MenuItem>
      <MenuItem icon={FileSpreadsheet} onSelect={() => fileInput.current?.click()}>
        {t("import")}
      </MenuItem>
      <MenuItem icon={ScrollText} onSelect={() => setDeriving(true)}>
        {t("derive")}
      </MenuItem>
    </Menu>
  );
  return (
    <Frame page="checklists" action={add}>
      <input
        ref={fileInput}
        type="file"
        hidden
        accept=".xlsx,.xls,.csv,.docx,.txt,.md,.json"
        onChange={({ target }) => {
          setImporting(target.files?.[0]);
          target.value = "";
        }}
      />
      {importing && <ImportDialog file={importing} onDraft={setDraft} onClose={() => setImporting(undefined)} />}
      {!data && (error ? <Failed error={error} retry={mutate} /> : <Loading />)}
      <ul className={`${card} divide-y overflow-hidden empty:hidden`}>
        {data?.checklists.map(({ id, name, items, example, shared }) => (
          <li key={id}>
            <Link
              href={`/reviews/checklists/${id}`}
              className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-desk"
            >
              <span className="font-medium wrap-anywhere">{name}</span>
              {unsavedChecklist(id) && <Badge tone="warning">{common("unsaved")}</Badge>}
              {shared && <Badge>{t(example ? "example" : "shared")}</Badge>}
              <span className="ml-auto shrink-0 text-muted">{t("count", { count: items.length })}</span>
            </Link>
          </li>
        ))}
      </ul>
      {deriving && (
        <DocumentPicker
          single
          title={t("derive")}
          action={t("draft")}
          onPick={async ([id]) =>
            setDraft({ ...(await request<DraftChecklist>(`/api/documents/${id}/checklist`, "POST")), shared: false })
          }
          onClose={() => setDeriving(false)}
        />
      )}
    </Frame>
  );
}
