"use client";

import { useFormatter, useTranslations } from "next-intl";
import { useApi } from "@/components/api/hooks";
import { Failed, Loading } from "@/components/ui/states";
import { Page } from "@/components/ui/page";
import type { QueueState } from "@/lib/api/operations";

const statuses = ["queued", "running", "waiting", "done", "partial", "failed", "cancelled"] as const;

export function QueuePage() {
  const t = useTranslations();
  const { number } = useFormatter();
  const { data, error, mutate } = useApi<QueueState>("/api/queue", { refreshInterval: 2_000 });
  if (!data) return error ? <Failed error={error} retry={mutate} /> : <Loading />;
  const count = (value = 0) => <span className={value ? undefined : "text-muted"}>{number(value)}</span>;

  return (
    <Page title={t("account.pages.queue")} about={t(`queue.drivers.${data.driver}`)}>
      <section className="rounded-lg border bg-paper p-5">
        <h2 className="font-semibold">{t("queue.documents")}</h2>
        <dl className="mt-3 grid grid-cols-2 gap-4 sm:grid-cols-4">
          {statuses.map((status) => (
            <div key={status}>
              <dt className="text-xs text-muted">{t(`status.${status}`)}</dt>
              <dd className="text-xl tabular-nums">
                {count(data.documents.find((entry) => entry.status === status)?.count)}
              </dd>
            </div>
          ))}
        </dl>
      </section>
      <section className="rounded-lg border bg-paper px-5 py-2">
        <table className="w-full text-right tabular-nums">
          <thead>
            <tr className="*:py-3 *:font-semibold *:not-first:pl-4 *:whitespace-nowrap">
              <th className="text-left">{t("queue.tasks")}</th>
              <th>{t("queue.running")}</th>
              <th>{t("queue.waiting")}</th>
            </tr>
          </thead>
          <tbody>
            {data.lanes.map(({ name, running, waiting }) => (
              <tr key={name} className="border-t *:py-2.5">
                <th scope="row" className="text-left font-normal">
                  {t(`queue.lanes.${name}`)}
                </th>
                <td>{count(running)}</td>
                <td>{count(waiting)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </Page>
  );
}
