import { PlugZap } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ChangeEvent, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { Field, Input, Select, Textarea } from "@/components/ui/field";
import { ErrorNote, Note } from "@/components/ui/states";
import type { EndpointKind } from "@/lib/engine/schemas";
import { isSameApi } from "@/lib/models/address";
import { profileNames } from "@/lib/page-models";
import type { EndpointTestResult, Settings } from "@/lib/settings/schemas";
import { type Draft, fieldsOf } from "./draft";
import { presets } from "./presets";

interface Props {
  kind: EndpointKind;
  saved: Settings[EndpointKind];
  draft: Draft;
  onChange: (fields: Draft) => void;
}

export function EndpointForm({ kind, saved, draft, onChange }: Props) {
  const t = useTranslations("settings");
  const [result, setResult] = useState<EndpointTestResult & { baseUrl?: string }>();
  const test = useAction(async () => {
    setResult(undefined);
    const { baseUrl, model, apiKey, profile, prompt, imageSize } = draft;
    const answer = await request<EndpointTestResult>("/api/settings/test", "POST", {
      kind,
      ...fieldsOf({ baseUrl, model, apiKey, profile, prompt, imageSize }),
    });
    setResult({ ...answer, baseUrl });
  });
  const tested = result?.baseUrl === draft.baseUrl ? result : undefined;
  const isFixed = (name: string) => saved.fromEnvironment.includes(name);
  const labelled = (name: string, hint?: string) => ({
    label: t(name),
    hint: isFixed(name) ? t("fromEnvironment") : hint,
  });
  const bound = (name: string) => ({
    value: draft[name] ?? "",
    disabled: isFixed(name),
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>) =>
      onChange({ [name]: target.value }),
  });
  const customUrl = [draft.baseUrl, saved.baseUrl].find((url) => url && !Object.values(presets).includes(url));
  const keepsKey = saved.hasKey && draft.apiKey === undefined && isSameApi(draft.baseUrl, saved.baseUrl);

  return (
    <section aria-labelledby={`${kind}-title`} className="rounded-lg border bg-paper p-5">
      <h2 id={`${kind}-title`} className="text-base font-semibold">
        {t(`${kind}.title`)}
      </h2>
      <p className="mt-1 text-muted">{t(`${kind}.about`)}</p>
      <div className="mt-5 grid gap-4 sm:grid-cols-3">
        <Field label={t("preset")}>
          <Select
            disabled={isFixed("baseUrl")}
            value={draft.baseUrl ?? ""}
            onChange={({ target }) => onChange({ baseUrl: target.value })}
          >
            <option value="">{t("noServer")}</option>
            {customUrl && <option value={customUrl}>{t("custom")}</option>}
            {Object.entries(presets).map(([name, url]) => (
              <option key={name} value={url}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        <Field {...labelled("baseUrl")} className="sm:col-span-2">
          <Input type="url" placeholder="http://…/v1" spellCheck={false} {...bound("baseUrl")} />
        </Field>
      </div>
      <div hidden={!draft.baseUrl} className="mt-4 grid gap-4 sm:grid-cols-3">
        <Field
          {...labelled("apiKey")}
          className="sm:col-span-3"
          {...(keepsKey &&
            !isFixed("apiKey") && {
              hint: (
                <button type="button" className="link" onClick={() => onChange({ apiKey: "" })}>
                  {t("removeKey")}
                </button>
              ),
            })}
        >
          <Input
            type="password"
            autoComplete="new-password"
            placeholder={t(keepsKey ? "keySaved" : "keyOptional")}
            {...bound("apiKey")}
          />
        </Field>
        <Field {...labelled("model", t("modelHint"))} className="sm:col-span-2">
          <Input list={`${kind}-models`} spellCheck={false} {...bound("model")} />
        </Field>
        <Field {...labelled("concurrency")}>
          <Input type="number" min={1} max={1_024} placeholder={t("automatic")} {...bound("concurrency")} />
        </Field>
        {kind === "ocr" && (
          <>
            <Field {...labelled("pages")} className="sm:col-span-2">
              <Select {...bound("pages")} value={draft.pages ?? "all"}>
                <option value="all">{t("allPages")}</option>
                <option value="needed">{t("neededPages")}</option>
              </Select>
            </Field>
            <Field {...labelled("profile")}>
              <Select {...bound("profile")}>
                <option value="">{t("automatic")}</option>
                {profileNames.map((name) => (
                  <option key={name} translate="no">
                    {name}
                  </option>
                ))}
              </Select>
            </Field>
            {draft.profile === "generic" && (
              <>
                <Field {...labelled("prompt", t("promptHint"))} className="sm:col-span-2">
                  <Textarea rows={3} {...bound("prompt")} />
                </Field>
                <Field {...labelled("imageSize")}>
                  <Input type="number" min={256} max={4_096} placeholder={t("automatic")} {...bound("imageSize")} />
                </Field>
              </>
            )}
          </>
        )}
      </div>
      <datalist id={`${kind}-models`}>
        {tested?.models.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      <div hidden={!draft.baseUrl} className="mt-5 flex items-start gap-3 max-sm:flex-col">
        <Button icon={PlugZap} busy={test.busy} onClick={test.run}>
          {t("test")}
        </Button>
        <div role="status" className="min-w-0 flex-1">
          {tested && (
            <Note tone={!tested.ok ? "danger" : tested.notice ? "warning" : "success"}>
              {tested.notice?.message ?? t("connected", { count: tested.models.length })}
            </Note>
          )}
          <ErrorNote error={test.error} />
        </div>
      </div>
    </section>
  );
}
