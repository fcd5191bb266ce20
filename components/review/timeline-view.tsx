import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { useTranslations } from "next-intl";
import { useCitation } from "@/components/document/citation";
import { documentLink } from "@/components/document/links";
import { Link } from "@/components/ui/link";
import { Badge } from "@/components/ui/states";
import type { Timeline } from "@/lib/review/schemas/timelines";
import { card } from "./frame";
import { GradeBadge } from "./grades";
import { Candidates } from "./timeline-choices";

type Interval = Timeline["intervals"][number];

function IntervalRow({ interval: { verdict, message, clause } }: { interval: Interval }) {
  const t = useTranslations();
  return (
    <li className="flex items-start gap-2 text-[13px]">
      {verdict === "check" || verdict === "confirm" ? (
        <Badge tone="warning">{t(`timeline.${verdict}`)}</Badge>
      ) : (
        <GradeBadge grade={verdict} />
      )}
      <p>
        {message} <span className="text-xs text-muted">{clause ?? t("review.custom")}</span>
      </p>
    </li>
  );
}

/** The steps down a line. Each interval stands on the stretch that leads to its last step, and colours it. */
export function TimelineView({ timeline, onChosen }: { timeline: Timeline; onChosen: () => Promise<unknown> }) {
  const t = useTranslations("timeline");
  const { person, events, intervals, open } = timeline;
  const cite = useCitation();
  const endOf = ({ to, verdict }: Interval) =>
    verdict === "unchecked" ? -1 : events.findIndex(({ step }) => step === to);
  const unchecked = intervals.filter(({ verdict }) => verdict === "unchecked");
  const loose = intervals.filter((interval) => endOf(interval) < 0 && interval.verdict !== "unchecked");
  return (
    <section className={`${card} space-y-4 p-4 wrap-anywhere sm:p-6`}>
      <h2 className="font-serif text-lg font-semibold">{person ?? t("unnamed")}</h2>
      {open.length > 0 && (
        <div className="space-y-3">
          <p className="text-[13px] text-muted">{t("chooseNote")}</p>
          {open.map((one) => (
            <Candidates key={one.subject} person={person} open={one} onChosen={onChosen} />
          ))}
        </div>
      )}
      <ol className="ml-1.5">
        {events.map((event, at) => {
          const leading = intervals.filter((interval) => endOf(interval) === at);
          const has = (verdict: string) => leading.some((interval) => interval.verdict === verdict);
          const colour = has("fail")
            ? "border-danger"
            : has("check") || has("confirm")
              ? "border-warning"
              : has("pass")
                ? "border-accent"
                : "";
          return (
            <li key={at}>
              {leading.length > 0 && (
                <ul className={clsx("space-y-2 border-l-2 pt-1 pb-4 pl-5", colour)}>
                  {leading.map((interval, index) => (
                    <IntervalRow key={index} interval={interval} />
                  ))}
                </ul>
              )}
              <div className={clsx("relative border-l-2 pb-3 pl-5", at === events.length - 1 && "border-transparent")}>
                <span
                  className={clsx(
                    "absolute top-1 -left-1.75 size-3 rounded-full ring-4 ring-paper",
                    has("fail") ? "bg-danger" : "bg-accent",
                  )}
                />
                <h3 className="font-medium">
                  <span className="mr-3 tabular-nums">{[event.day, event.until].filter(Boolean).join(" – ")}</span>
                  {event.title}
                </h3>
                <Link
                  href={documentLink(event.documentId, event.at)}
                  className="text-xs text-muted hover:text-accent hover:underline"
                >
                  “{event.quote}” · {event.documentName} · {cite(event, event)}
                </Link>
              </div>
            </li>
          );
        })}
      </ol>
      {loose.length > 0 && (
        <ul className="space-y-2 border-t pt-4">
          {loose.map((interval, index) => (
            <IntervalRow key={index} interval={interval} />
          ))}
        </ul>
      )}
      {unchecked.length > 0 && (
        <details className="group border-t pt-4">
          <summary className="flex items-center gap-1.5 text-[13px] text-muted">
            {t("unchecked", { count: unchecked.length })}
            <ChevronDown className="group-open:rotate-180" />
          </summary>
          <ul className="mt-3 space-y-2">
            {unchecked.map((interval, index) => (
              <IntervalRow key={index} interval={interval} />
            ))}
          </ul>
        </details>
      )}
    </section>
  );
}
