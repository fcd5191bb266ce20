"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useApi, useSession } from "@/components/api/hooks";
import { Button, IconButton } from "@/components/ui/button";
import { DeleteDialog, FormDialog } from "@/components/ui/dialog";
import { Field, Input, Textarea } from "@/components/ui/field";
import { linesOf, type Values } from "@/components/ui/form";
import { Page } from "@/components/ui/page";
import { Failed, Loading, Note } from "@/components/ui/states";
import type { Calendar, CalendarYear } from "@/lib/review/schemas/calendar";
import { daysIn, showHoliday } from "./calendar-days";
import { card } from "./frame";

interface DialogProps {
  initial: CalendarYear;
  onSave: (year: CalendarYear) => Promise<unknown>;
  onClose: () => void;
}

function YearDialog({ initial, onSave, onClose }: DialogProps) {
  const t = useTranslations("calendar");
  async function save(values: Values) {
    const year = Number(values.year);
    const lines = (["holidays", "workdays"] as const).flatMap((kind) =>
      linesOf(values[kind]).map((line) => {
        const days = daysIn(line, year, kind);
        if (!days) throw new Error(t("badLine", { line }));
        return days;
      }),
    );
    await onSave({
      year,
      holidays: lines.flatMap(({ holidays }) => holidays).toSorted((a, b) => a.from.localeCompare(b.from)),
      workdays: [...new Set(lines.flatMap(({ workdays }) => workdays))].toSorted(),
    });
  }
  return (
    <FormDialog title={t("dialog")} onSubmit={save} onClose={onClose}>
      <Field label={t("year")}>
        <Input name="year" type="number" required min={1950} max={2200} defaultValue={initial.year} />
      </Field>
      <Field label={t("holidays")} hint={t("holidaysHint")}>
        <Textarea name="holidays" required rows={7} defaultValue={initial.holidays.map(showHoliday).join("\n")} />
      </Field>
      <Field label={t("workdays")} hint={t("workdaysHint")}>
        <Textarea name="workdays" rows={4} defaultValue={initial.workdays.join("\n")} />
      </Field>
    </FormDialog>
  );
}

function DayList({ days }: { days: string[] }) {
  return (
    <dd className="flex flex-wrap gap-x-5 tabular-nums">
      {days.length > 0 ? days.map((day, at) => <span key={at}>{day}</span>) : "—"}
    </dd>
  );
}

export function CalendarPage() {
  const t = useTranslations();
  const admin = useSession()?.user?.admin;
  const { data, error, mutate } = useApi<Calendar>("/api/calendar");
  const [editing, setEditing] = useState<CalendarYear>();
  const [deleting, setDeleting] = useState<CalendarYear>();
  if (!data) return error ? <Failed error={error} retry={mutate} /> : <Loading />;
  const { builtIn, years } = data;
  const replace = async (old: CalendarYear, ...added: CalendarYear[]) =>
    mutate(
      await request<Calendar>("/api/calendar", "PUT", {
        years: [...years.filter(({ year }) => year !== old.year), ...added],
      }),
    );
  const next = Math.max(builtIn.to, ...years.map(({ year }) => year)) + 1;
  return (
    <Page
      title={t("review.pages.calendar")}
      about={t("review.intro.calendar")}
      action={
        <Button icon={Plus} disabled={!admin} onClick={() => setEditing({ year: next, holidays: [], workdays: [] })}>
          {t("calendar.add")}
        </Button>
      }
    >
      {admin === false && <Note>{t("calendar.adminOnly")}</Note>}
      <ul className={`${card} divide-y`}>
        <li className="px-4 py-3 text-muted">
          {t("calendar.builtIn", { from: String(builtIn.from), to: String(builtIn.to) })}
        </li>
        {years.map((entry) => (
          <li key={entry.year} className="flex gap-4 px-4 py-3">
            <span className="font-medium tabular-nums">{entry.year}</span>
            <dl className="min-w-0 flex-1 text-[13px]">
              <dt className="text-muted">{t("calendar.holidays")}</dt>
              <DayList days={entry.holidays.map(showHoliday)} />
              <dt className="mt-1 text-muted">{t("calendar.workdays")}</dt>
              <DayList days={entry.workdays} />
            </dl>
            {admin && (
              <div className="-my-1 -mr-2 flex">
                <IconButton icon={Pencil} label={t("checklists.edit")} onClick={() => setEditing(entry)} />
                <IconButton icon={Trash2} label={t("common.delete")} onClick={() => setDeleting(entry)} />
              </div>
            )}
          </li>
        ))}
      </ul>
      {editing && (
        <YearDialog initial={editing} onSave={(year) => replace(editing, year)} onClose={() => setEditing(undefined)} />
      )}
      {deleting && (
        <DeleteDialog
          title={t("calendar.delete", { year: String(deleting.year) })}
          onSubmit={() => replace(deleting)}
          onClose={() => setDeleting(undefined)}
        />
      )}
    </Page>
  );
}
