"use client";

import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { MeaningCard } from "@/components/search/meaning-card";
import { SavedForm } from "@/components/ui/form";
import { Page } from "@/components/ui/page";
import { Failed, Loading } from "@/components/ui/states";
import type { EndpointKind } from "@/lib/engine/schemas";
import type { Settings } from "@/lib/settings/schemas";
import { type Draft, draftOf, fieldsOf } from "./draft";
import { EndpointForm } from "./endpoint-form";

const kinds: EndpointKind[] = ["llm", "ocr"];

export function SettingsPage() {
  const t = useTranslations();
  const { data: saved, error, mutate } = useApi<Settings>("/api/settings");
  const [edits, setEdits] = useState<Partial<Record<EndpointKind, Draft>>>({});
  if (!saved) return error ? <Failed error={error} retry={mutate} /> : <Loading />;
  const draft = (kind: EndpointKind) => ({ ...draftOf(saved[kind]), ...edits[kind] });

  async function save() {
    const change = Object.fromEntries(kinds.map((kind) => [kind, fieldsOf(draft(kind), saved![kind].fromEnvironment)]));
    await mutate(await request<Settings>("/api/settings", "PUT", change), { revalidate: false });
    setEdits({});
  }

  return (
    <Page title={t("settings.models")} about={t("settings.about")}>
      <SavedForm unsaved={Object.keys(edits).length > 0} onSave={save}>
        {kinds.map((kind) => (
          <EndpointForm
            key={kind}
            kind={kind}
            saved={saved[kind]}
            draft={draft(kind)}
            onChange={(fields) => setEdits({ ...edits, [kind]: { ...edits[kind], ...fields } })}
          />
        ))}
        <MeaningCard />
      </SavedForm>
    </Page>
  );
}
