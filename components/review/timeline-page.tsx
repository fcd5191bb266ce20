"use client";

import { Files, Milestone } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { withQuery } from "@/components/api/client";
import { useApi, useSetup } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Empty, ErrorNote, Failed, Loading, Note } from "@/components/ui/states";
import type { TimelineList } from "@/lib/review/schemas/timelines";
import { DocumentPicker } from "./document-picker";
import { Frame } from "./frame";
import { TimelineView } from "./timeline-view";

export function TimelinePage() {
  const t = useTranslations("timeline");
  const router = useRouter();
  const documentIds = useSearchParams().get("documents");
  const hasModel = useSetup()?.llm;
  const useTimelines = (model: boolean, wanted: unknown) =>
    useApi<TimelineList>(
      documentIds && wanted ? withQuery("/api/timelines", { documentIds, model: String(model) }) : null,
    );
  // What the labels alone give is shown while the model reads.
  const [byRule, byModel] = [useTimelines(false, true), useTimelines(true, hasModel)];
  const { data, error, mutate } = byModel.data ? byModel : byRule;
  const areAllGone = error?.status === 404;
  const ids = areAllGone ? [] : (documentIds?.split(",").filter((id) => id && !data?.gone.includes(id)) ?? []);
  const [picking, setPicking] = useState(false);
  return (
    <Frame
      page="timeline"
      action={
        <Button variant="primary" icon={Files} onClick={() => setPicking(true)}>
          {t("choose")}
        </Button>
      }
    >
      {ids.length > 0 && <p className="text-muted">{t("chosen", { count: ids.length })}</p>}
      {ids.length === 0 && <Empty icon={Milestone} title={areAllGone ? error.message : t("noFiles")} />}
      {ids.length > 0 && !data && (error ? <Failed error={error} retry={mutate} /> : <Loading />)}
      {data && !areAllGone && (
        <>
          {data.gone.length > 0 && <Note tone="warning">{t("gone", { count: data.gone.length })}</Note>}
          {byModel.isLoading && <Note>{t("reading")}</Note>}
          <ErrorNote error={byModel.error} />
          {data.notices.map(({ message }) => (
            <Note key={message} tone="warning">
              {message}
            </Note>
          ))}
          {data.notChecked.length > 0 && (
            <Note tone="warning">{t("unread", { names: data.notChecked.join(", ") })}</Note>
          )}
          {data.timelines.length === 0 && <Empty icon={Milestone} title={t("noSteps")} />}
          {data.timelines.map((timeline, at) => (
            <TimelineView key={at} timeline={timeline} onChosen={mutate} />
          ))}
        </>
      )}
      {picking && (
        <DocumentPicker
          title={t("choose")}
          action={t("draw")}
          initial={ids}
          onPick={async (picked) => router.replace(withQuery("/reviews/timeline", { documents: picked.join(",") }))}
          onClose={() => setPicking(false)}
        />
      )}
    </Frame>
  );
}
