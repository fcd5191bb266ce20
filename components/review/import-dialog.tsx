import clsx from "clsx";
import { useTranslations } from "next-intl";
import { useId, useState } from "react";
import useSWR from "swr";
import { postForm } from "@/components/api/client";
import { fetchOptions } from "@/components/api/hooks";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Input, Select } from "@/components/ui/field";
import { ErrorNote, Loading, Note } from "@/components/ui/states";
import type { ImportChoices, ImportPreview } from "@/lib/review/schemas/checklist-import";
import type { DraftChecklist, DraftItem } from "@/lib/review/schemas/settings";
import { Choice } from "./choice";
import { severities } from "./grades";

type Table = ImportPreview["tables"][number];
type Layout = NonNullable<ImportChoices["tables"]>[number];

const rowsShown = 3;

/** A table's first rows, with a choice above each column of what it is taken for. */
function TableLayout({ table, name, onChange }: { table: Table; name: string; onChange: (change: Layout) => void }) {
  const t = useTranslations("checklists.importing");
  const { use, firstRow, columns, top, rows } = table;
  const roles = Object.entries(columns);
  const roleOf = (at: number) => roles.find(([, place]) => place === at)?.[0] ?? "";
  const headings = top[firstRow - 1];
  const assign = (at: number, chosen: string) =>
    onChange({
      columns: Object.fromEntries(
        roles.map(([role, place]) => [role, role === chosen ? at : place === at ? null : place]),
      ),
    });
  return (
    <section className="space-y-2">
      <div className="flex flex-wrap items-center justify-between gap-2 font-medium">
        <Checkbox label={name} checked={use} onChange={({ target }) => onChange({ use: target.checked })} />
        {use && (
          <label className="flex items-center gap-2 font-normal whitespace-nowrap text-muted">
            {t("firstRow")}
            <Input
              type="number"
              className="max-w-16"
              min={0}
              max={rows - 1}
              defaultValue={firstRow}
              onChange={({ target }) =>
                target.value && target.validity.valid && onChange({ firstRow: target.valueAsNumber })
              }
            />
          </label>
        )}
      </div>
      {use && (
        <div className="overflow-x-auto rounded-md border">
          <table className="w-full text-left text-[13px]">
            <thead className="bg-desk align-top">
              <tr>
                {top[0]!.map((_, at) => (
                  <th key={at} className="min-w-36 space-y-1 p-2 font-medium">
                    <Select
                      aria-label={t("roleOf", { column: headings?.[at] || String(at + 1) })}
                      className={clsx("font-normal", roleOf(at) ? "text-accent" : "text-muted")}
                      value={roleOf(at)}
                      onChange={({ target }) => assign(at, target.value)}
                    >
                      <option value="">{t("unused")}</option>
                      {roles.map(([role]) => (
                        <option key={role} value={role}>
                          {t(`roles.${role}`)}
                        </option>
                      ))}
                    </Select>
                    <p className="px-0.5">{headings?.[at]}</p>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody className="align-top">
              {top.slice(firstRow, firstRow + rowsShown).map((row, index) => (
                <tr key={index} className="border-t">
                  {row.map((cell, at) => (
                    <td key={at} className={clsx("px-2.5 py-1.5 wrap-anywhere", !roleOf(at) && "text-muted")}>
                      <span className="line-clamp-3">{cell}</span>
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </section>
  );
}

interface Props {
  file: File;
  onDraft: (draft: DraftChecklist) => void;
  onClose: () => void;
}

/** Shows what an import takes for what. The server keeps nothing, so each change sends the file again. */
export function ImportDialog({ file, onDraft, onClose }: Props) {
  const t = useTranslations();
  const [choices, setChoices] = useState<ImportChoices>({});
  const { data, error, isValidating } = useSWR(
    [useId(), choices],
    () => {
      const form = new FormData();
      form.set("choices", JSON.stringify(choices));
      form.set("file", file);
      return postForm<ImportPreview>("/api/checklists/import/preview", form, () => {});
    },
    { ...fetchOptions, keepPreviousData: true },
  );
  const tables = data?.tables.map((table, at) => ({ ...table, ...choices.tables?.[at] })) ?? [];
  const change = (changed: number, layout: Layout) =>
    setChoices({
      ...choices,
      tables: tables.map((_, at) => ({ ...choices.tables?.[at], ...(at === changed && layout) })),
    });
  const grade = (written: string, severity: string) =>
    setChoices({ ...choices, grades: { ...choices.grades, [written]: severity as DraftItem["severity"] } });
  return (
    <FormDialog
      size={tables.some(({ use, top }) => use && top[0]!.length > 4) ? "full" : "wide"}
      title={t("checklists.import")}
      description={file.name}
      action={t("checklists.importing.action", { count: data?.draft?.items.length ?? 0 })}
      disabled={!data?.draft || isValidating || Boolean(error)}
      onSubmit={async () => onDraft(data!.draft!)}
      onClose={onClose}
    >
      {!data && !error && <Loading />}
      {tables.map((table, at) => (
        <TableLayout
          key={at}
          table={table}
          name={table.sheet ?? t("checklists.importing.table", { number: at + 1 })}
          onChange={(layout) => change(at, layout)}
        />
      ))}
      <div className="grid grid-cols-2 gap-3 empty:hidden sm:grid-cols-4">
        {data?.grades.map(({ written, severity, known }) => (
          <Choice
            key={written}
            label={t(`checklists.importing.${known ? "grade" : "unknownGrade"}`, { written })}
            options={severities}
            nameOf={(option) => t(`review.grades.${option}`)}
            defaultValue={severity}
            onChange={({ target }) => grade(written, target.value)}
          />
        ))}
      </div>
      {data?.problem && <Note tone="warning">{data.problem.message}</Note>}
      <ErrorNote error={error} />
    </FormDialog>
  );
}
