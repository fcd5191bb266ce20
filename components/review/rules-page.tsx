"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { request } from "@/components/api/client";
import { useAction, useApi, useSession } from "@/components/api/hooks";
import { Button, IconButton } from "@/components/ui/button";
import { DeleteDialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import { Page } from "@/components/ui/page";
import { ErrorNote, Failed, Loading, Note } from "@/components/ui/states";
import type { CustomRule, Rules } from "@/lib/review/schemas/settings";
import { card } from "./frame";
import { GradeBadge } from "./grades";
import { RuleDialog } from "./rule-dialog";

export function RulesPage() {
  const t = useTranslations();
  const admin = useSession()?.user?.admin;
  const { data: rules, error, mutate } = useApi<Rules>("/api/rules");
  const [editing, setEditing] = useState<{ rule?: CustomRule }>();
  const [deleting, setDeleting] = useState<CustomRule>();

  async function save(change: Partial<Rules>) {
    const changed = { ...rules!, ...change };
    const saving = request<Rules>("/api/rules", "PUT", { off: changed.off, custom: changed.custom });
    await mutate(saving, { optimisticData: changed, revalidate: false });
  }
  const toggle = useAction(save);
  if (!rules) return error ? <Failed error={error} retry={mutate} /> : <Loading />;
  const { off, custom, builtIn } = rules;

  const row = (
    { id, title, severity, clause, from }: CustomRule | Rules["builtIn"][number],
    note?: string,
    actions?: ReactNode,
  ) => (
    <li key={id} className="flex items-start gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <Checkbox
          label={title}
          disabled={!admin}
          checked={!off.includes(id)}
          onChange={({ target }) =>
            toggle.run({ off: target.checked ? off.filter((other) => other !== id) : [...off, id] })
          }
        />
        <p className="pl-6 text-xs text-muted">
          {[clause, note, from && t("rules.since", { from })].filter(Boolean).join(" · ")}
        </p>
      </div>
      <GradeBadge grade={severity} />
      {admin && actions}
    </li>
  );
  const noteOn = ({ check, clause, needsModel }: Rules["builtIn"][number]) =>
    needsModel ? t("rules.needsModel") : check === "official" && !clause ? t("review.custom") : undefined;

  return (
    <Page title={t("review.pages.rules")} about={t("review.intro.rules")}>
      {admin === false && <Note>{t("rules.adminOnly")}</Note>}
      <ErrorNote error={toggle.error} />
      <div className="flex items-center justify-between">
        <h2 className="font-semibold">{t("rules.own")}</h2>
        <Button icon={Plus} disabled={!admin} onClick={() => setEditing({})}>
          {t("rules.add")}
        </Button>
      </div>
      <ul className={`${card} -mt-2 divide-y`}>
        {custom.length === 0 && <li className="p-4 text-muted">{t("rules.noneYet")}</li>}
        {custom.map((rule) =>
          row(
            rule,
            `${t(`rules.${rule.kind}`)}: ${rule.phrases.join(" / ")}`,
            <div className="-my-1.5 -mr-2 flex">
              <IconButton icon={Pencil} label={t("rules.edit")} onClick={() => setEditing({ rule })} />
              <IconButton icon={Trash2} label={t("common.delete")} onClick={() => setDeleting(rule)} />
            </div>,
          ),
        )}
      </ul>
      {["official", "typos"].map((check) => (
        <section key={check} className="space-y-3">
          <h2 className="font-semibold">{t(`tabs.${check}`)}</h2>
          <ul className={`${card} divide-y`}>
            {builtIn.filter((rule) => rule.check === check).map((rule) => row(rule, noteOn(rule)))}
          </ul>
        </section>
      ))}
      {editing && (
        <RuleDialog
          rule={editing.rule}
          documentTypes={rules.documentTypes}
          onSave={(rule) =>
            save({ custom: editing.rule ? custom.map((old) => (old.id === rule.id ? rule : old)) : [...custom, rule] })
          }
          onClose={() => setEditing(undefined)}
        />
      )}
      {deleting && (
        <DeleteDialog
          title={t("rules.delete")}
          description={deleting.title}
          onSubmit={() => save({ custom: custom.filter(({ id }) => id !== deleting.id) })}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Page>
  );
}
