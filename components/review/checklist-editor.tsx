import { ArrowUp, Pencil, Plus, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useId, useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/hooks";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { ActionBar, Form } from "@/components/ui/form";
import { Note } from "@/components/ui/states";
import { unknownMark } from "@/lib/document/secrecy";
import type { Checklist, DraftChecklist, DraftItem } from "@/lib/review/schemas/settings";
import { card } from "./frame";
import { GradeBadge } from "./grades";
import { ItemDialog } from "./item-dialog";
import { dropUnsaved, keepUnsaved, unsavedChecklist } from "./unsaved-checklists";

/** What code checks for an item, in a line. */
function useTestSummary() {
  const t = useTranslations("checklists");
  const limits = ({ min, max }: { min?: number; max?: number }, unit = "") =>
    [min !== undefined && `≥ ${min}`, max !== undefined && `≤ ${max}`].filter(Boolean).join(", ") +
    (unit && ` ${unit}`);
  return ({ test, when }: DraftItem) => {
    const condition = when && t("summary.when", { of: when.of, limits: limits(when, when.unit) });
    if (!test) return condition;
    const checked =
      test.kind === "threshold"
        ? `${test.of} ${limits(test, test.unit)}`
        : `${test.first} ${test.kind === "signers" ? "≠" : "→"} ${test.second} ${test.kind === "interval" ? limits(test, t(`units.${test.unit}`)) : ""}`;
    return [t("summary.test", { checked }), condition].filter(Boolean).join(" · ");
  };
}

export function MarkNote({ mark, children }: { mark?: string; children?: ReactNode }) {
  const t = useTranslations("checklists");
  return (
    mark && (
      <div className="flex items-start gap-2 max-sm:flex-col">
        <Note tone="warning" className="flex-1">
          {t(mark === unknownMark ? "maybeMarked" : "marked", { mark })}
        </Note>
        {children}
      </div>
    )
  );
}

export function ItemList({ items, actions }: { items: DraftItem[]; actions?: (at: number) => ReactNode }) {
  const summarise = useTestSummary();
  return (
    <ol className={`${card} divide-y empty:hidden`}>
      {items.map((item, at) => (
        <li key={at} className="flex gap-3 px-4 py-3">
          <span className="w-6 shrink-0 text-muted tabular-nums">{at + 1}.</span>
          <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
            <p className="flex items-start justify-between gap-3">
              {item.requirement}
              <GradeBadge grade={item.severity} />
            </p>
            <p className="text-xs text-accent empty:hidden">{summarise(item)}</p>
            {(item.clause || item.quote) && (
              <p className="border-l-2 pl-2 text-xs text-muted">
                {[item.clause, item.quote].filter(Boolean).join(" · ")}
              </p>
            )}
          </div>
          {actions && <div className="-my-1 -mr-2 flex shrink-0 max-sm:flex-col">{actions(at)}</div>}
        </li>
      ))}
    </ol>
  );
}

/** Saves over the checklist with this id, or without one, saves a new one and opens it. */
export function ChecklistEditor({
  id,
  initial,
  onClose,
}: {
  id?: string;
  initial: DraftChecklist;
  onClose: () => void;
}) {
  const t = useTranslations();
  const router = useRouter();
  const formId = useId();
  const [opened] = useState(initial);
  const [draft, setDraft] = useState((id && unsavedChecklist(id)) || initial);
  useEffect(() => {
    if (id ? draft !== opened : draft.name || draft.items.length > 0) keepUnsaved(id, draft);
  }, [id, draft, opened]);
  function cancel() {
    dropUnsaved(id);
    onClose();
  }
  const [editing, setEditing] = useState<number>();
  const { items } = draft;
  const mark = items.find((item) => item.mark)?.mark;
  const splice = (at: number, count: number, ...added: DraftItem[]) =>
    setDraft({ ...draft, items: items.toSpliced(at, count, ...added) });
  const save = useAction(async () => {
    const saved = await request<Checklist>(
      id ? `/api/checklists/${id}` : "/api/checklists",
      id ? "PUT" : "POST",
      draft,
    );
    dropUnsaved(id);
    if (id) onClose();
    else router.push(`/reviews/checklists/${saved.id}`);
  });
  return (
    <>
      <Form id={formId} className="flex max-w-md flex-col gap-3" onSubmit={save.run}>
        <Field label={t("common.name")}>
          <Input
            required
            maxLength={255}
            value={draft.name}
            onChange={({ target }) => setDraft({ ...draft, name: target.value })}
          />
        </Field>
        <Checkbox
          label={t("checklists.share")}
          checked={draft.shared}
          onChange={({ target }) => setDraft({ ...draft, shared: target.checked })}
        />
      </Form>
      <MarkNote mark={mark} />
      <ItemList
        items={items}
        actions={(at) => (
          <>
            <IconButton
              icon={ArrowUp}
              label={t("checklists.moveUp")}
              disabled={at === 0}
              onClick={() => splice(at - 1, 2, items[at]!, items[at - 1]!)}
            />
            <IconButton icon={Pencil} label={t("checklists.editItem")} onClick={() => setEditing(at)} />
            <IconButton icon={Trash2} label={t("checklists.removeItem")} onClick={() => splice(at, 1)} />
          </>
        )}
      />
      <ActionBar error={save.error}>
        <Button icon={Plus} className="mr-auto" onClick={() => setEditing(items.length)}>
          {t("checklists.addItem")}
        </Button>
        <Button onClick={cancel}>{t("common.cancel")}</Button>
        <Button type="submit" form={formId} variant="primary" busy={save.busy} disabled={items.length === 0}>
          {t("checklists.save")}
        </Button>
      </ActionBar>
      {editing !== undefined && (
        <ItemDialog
          item={items[editing]}
          onSave={(item) => splice(editing, 1, { ...item, mark })}
          onClose={() => setEditing(undefined)}
        />
      )}
    </>
  );
}
