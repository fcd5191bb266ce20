"use client";

import { useTranslations } from "next-intl";
import { request } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { Field, Textarea } from "@/components/ui/field";
import { linesOf, SavedForm, type Values } from "@/components/ui/form";
import { Page } from "@/components/ui/page";
import { Failed, Loading } from "@/components/ui/states";
import type { WordLists } from "@/lib/review/schemas/settings";
import { readPair } from "./word-pairs";

export function WordsPage() {
  const t = useTranslations();
  const { data, error, mutate } = useApi<WordLists>("/api/word-lists");

  async function save(values: Values) {
    const replace = linesOf(values.replace).map((line) => {
      const pair = readPair(line);
      if (!pair) throw new Error(t("words.badLine", { line }));
      return pair;
    });
    await mutate(await request<WordLists>("/api/word-lists", "PUT", { allow: linesOf(values.allow), replace }));
  }

  return (
    <Page title={t("review.pages.words")} about={t("review.intro.words")}>
      {!data && (error ? <Failed error={error} retry={mutate} /> : <Loading />)}
      {data && (
        <SavedForm onSave={save}>
          <div className="grid gap-5 md:grid-cols-2">
            <Field label={t("words.allow")} hint={t("words.allowHint")}>
              <Textarea name="allow" rows={14} spellCheck={false} defaultValue={data.allow.join("\n")} />
            </Field>
            <Field label={t("words.replace")} hint={t("words.replaceHint")}>
              <Textarea
                name="replace"
                rows={14}
                spellCheck={false}
                defaultValue={data.replace.map(({ wrong, right }) => `${wrong} = ${right}`).join("\n")}
              />
            </Field>
          </div>
        </SavedForm>
      )}
    </Page>
  );
}
