import { CheckCheck, CircleCheck, CircleDashed, Hourglass } from "lucide-react";
import { useTranslations } from "next-intl";
import { useCallback, useState } from "react";
import { request, withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { useDocument, useReader } from "@/components/document/context";
import { useFlagSource } from "@/components/text/flags";
import { Button } from "@/components/ui/button";
import { Empty } from "@/components/ui/states";
import { WindowedList } from "@/components/ui/windowed-list";
import type { Finding, FindingChange, FindingList as List, FixCount, Flag, Review } from "@/lib/review/schemas/reviews";
import { FindingCard } from "./finding-card";
import { FixAllDialog } from "./fix-all-dialog";
import { type Grade, gradeTones, isUnderWay, severities } from "./grades";
import { NoteDialog } from "./note-dialog";

const queryOf = (grade?: Grade) =>
  grade === "accepted" || grade === "dismissed" ? { state: grade } : { state: grade && "open", grade };

/** An empty list says "no findings" only of what was checked. */
function NothingFound({ review }: { review: Review }) {
  const t = useTranslations("review.empty");
  if (isUnderWay(review)) return <Empty icon={Hourglass} title={t("yet")} />;
  const whole = review.status === "done" && review.notChecked.length === 0;
  return <Empty icon={whole ? CircleCheck : CircleDashed} title={t(whole ? "clean" : "inChecked")} />;
}

export function FindingList({
  review,
  editable,
  refresh,
}: {
  review: Review;
  editable: boolean;
  refresh: () => Promise<unknown>;
}) {
  const t = useTranslations("review");
  const { document, path } = useDocument();
  const { highlight, clearHighlight, setPane } = useReader();
  const [chosen, choose] = useState<Grade>();
  const [selectedId, setSelectedId] = useState<string>();
  const [noted, setNoted] = useState<Finding>();
  const [target, setTarget] = useState<{ index: number }>();
  const [fixingAll, setFixingAll] = useState(false);
  const route = `${path}/reviews/${review.id}`;
  const grades = (Object.keys(gradeTones) as Grade[]).filter((grade) => review.counts[grade]);
  const filter = grades.find((grade) => grade === chosen);
  const version = review.version + document.textVersion;
  const openCount = severities.reduce(
    (sum, grade) => sum + ((filter ?? grade) === grade ? (review.counts[grade] ?? 0) : 0),
    0,
  );
  const mayFixAll = editable && openCount > 1 && !isUnderWay(review);
  const fixes = useApi<FixCount>(mayFixAll ? withQuery(`${route}/fixes`, { grade: filter }) : null, { version });
  const onPick = useCallback(
    (flag: Flag) => {
      setSelectedId(flag.findingId);
      setTarget({ index: flag.index });
      highlight(flag);
      setPane("results");
    },
    [highlight, setPane],
  );
  useFlagSource({ path: withQuery(`${route}/flags`, queryOf(filter)), version, onPick });

  function show({ id, sources }: Finding, source = sources[0]) {
    setSelectedId(id);
    if (!source) return clearHighlight();
    highlight(
      source,
      sources.filter((other) => other !== source),
    );
  }

  async function change(finding: Finding, fields: FindingChange) {
    const changed = await request<Finding>(`${route}/findings/${finding.id}`, "PATCH", fields);
    // The fix has moved the words under any highlight. A narrow screen stays on the list.
    if (changed.replacement !== null && changed.state !== finding.state) {
      if (matchMedia("(min-width: 64rem)").matches) show(changed);
      else clearHighlight();
    }
    await refresh();
  }

  return (
    <>
      <div
        role="group"
        aria-label={t("filter")}
        className="@container flex shrink-0 flex-wrap gap-0.5 border-b px-2 py-1"
      >
        {grades.map((grade) => (
          <Button
            key={grade}
            variant="quiet"
            small
            className="tabular-nums"
            aria-pressed={grade === filter}
            onClick={() => choose(grade === filter ? undefined : grade)}
          >
            {t(`counts.${grade}`, { count: review.counts[grade]! })}
          </Button>
        ))}
        {mayFixAll && Boolean(fixes.data?.count) && (
          <Button
            variant="quiet"
            small
            icon={CheckCheck}
            title={t("fixAll")}
            aria-label={t("fixAll")}
            className="ml-auto"
            onClick={() => setFixingAll(true)}
          >
            <span className="@max-sm:hidden">{t("fixAllShort")}</span>
          </Button>
        )}
      </div>
      <WindowedList
        label={t("findings")}
        path={withQuery(`${route}/findings`, queryOf(filter))}
        version={version}
        target={target}
        itemsOf={(list: List) => list.findings}
        rowHeight={140}
        step={30}
        empty={<NothingFound review={review} />}
      >
        {(finding) => (
          <FindingCard
            finding={finding}
            citesClauses={review.check === "official"}
            selected={finding.id === selectedId}
            onShow={(source) => show(finding, source)}
            edits={
              editable ? { change: (fields) => change(finding, fields), note: () => setNoted(finding) } : undefined
            }
          />
        )}
      </WindowedList>
      {fixingAll && (
        <FixAllDialog
          path={withQuery(`${route}/fixes`, { grade: filter })}
          onClose={() => {
            setFixingAll(false);
            clearHighlight();
            void refresh();
          }}
        />
      )}
      {noted && (
        <NoteDialog finding={noted} onSave={(fields) => change(noted, fields)} onClose={() => setNoted(undefined)} />
      )}
    </>
  );
}
