import clsx from "clsx";
import { X } from "lucide-react";
import { useTranslations } from "next-intl";
import { type RefObject, useState } from "react";
import { useAction, useApi } from "@/components/api/hooks";
import { useCitation } from "@/components/document/citation";
import { useDocument } from "@/components/document/context";
import { Button, IconButton } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Marked } from "@/components/ui/marked";
import { ErrorNote, Note } from "@/components/ui/states";
import { useTime } from "@/components/ui/use-time";
import type { Source } from "@/lib/grids/grid";
import type { BriefCell, Correction, Grid, RowDetail, RowEvent } from "@/lib/grids/schemas";
import { type CellWords, spacedQuote } from "./cell-view";
import { SourcePane } from "./source-pane";
import type { Change, Row } from "./use-grid";

type GridColumn = Grid["columns"][number];

interface EditorProps {
  column: GridColumn;
  cell?: BriefCell;
  words: CellWords;
  disabled: boolean;
  field: RefObject<(HTMLInputElement & HTMLSelectElement) | null>;
  onSave: (value: string) => void;
  onLeave: () => void;
}

function ValueEditor({ column, cell, words, disabled, field, onSave, onLeave }: EditorProps) {
  const t = useTranslations();
  const initial = cell ? words.write(cell) : "";
  const [text, setText] = useState(initial);
  const options =
    column.type === "yes-no" ? [t("grids.yes"), t("grids.no")] : column.type === "choice" ? column.choices : undefined;
  const control = { ref: field, disabled, value: text, "aria-label": t("grids.valueOf", { name: column.name }) };
  return (
    <Form
      className="flex gap-2"
      onSubmit={() => (text === initial ? onLeave() : onSave(text))}
      onKeyDown={({ key, nativeEvent }) => {
        if (key !== "Escape" || nativeEvent.isComposing) return;
        setText(initial);
        onLeave();
      }}
    >
      {options ? (
        <Select {...control} onChange={(event) => setText(event.target.value)}>
          {[...new Set(["", ...options, initial])].map((option) => (
            <option key={option} value={option}>
              {option || words.states[initial ? "not_stated" : (cell?.state ?? "not_read")]}
            </option>
          ))}
        </Select>
      ) : (
        <Input
          {...control}
          placeholder={words.states[initial ? "not_stated" : (cell?.state ?? "not_read")]}
          onChange={(event) => setText(event.target.value)}
        />
      )}
      {text !== initial && (
        <Button type="submit" variant="primary">
          {t("common.save")}
        </Button>
      )}
    </Form>
  );
}

function Quote({ source, current, onPick }: { source: Source; current: boolean; onPick: () => void }) {
  const t = useTranslations("grids");
  const cite = useCitation();
  const { document } = useDocument();
  const { quote, words, start, end, gone } = source;
  // Struck words are left out of a quote, and its offsets then no longer hold.
  const spans = words && quote.length === end - start ? [{ start: words.start - start, end: words.end - start }] : [];
  return (
    <button
      type="button"
      disabled={gone}
      onClick={onPick}
      className={clsx("block w-full border-l-2 pl-2.5 text-left text-[13px] wrap-anywhere", current && "border-accent")}
    >
      <span className={clsx("whitespace-pre-wrap", !current && "line-clamp-2", gone && "line-through")}>
        <Marked text={spacedQuote(quote)} spans={spans} />
      </span>{" "}
      <span className="text-xs ml-1 whitespace-nowrap text-muted">{gone ? t("gone") : cite(source, document)}</span>
    </button>
  );
}

function History({ events, words }: { events: RowEvent[]; words: CellWords }) {
  const t = useTranslations("grids");
  const time = useTime();
  const write = (value: RowEvent["from"] = null) => words.write({ value }) || "∅";
  const lines = events
    .toReversed()
    .map(({ action, by, at, column, from, to }) =>
      [
        time(new Date(at).toISOString()),
        by,
        t(`actions.${action}`),
        column && `${column}: ${write(from)} → ${write(to)}`,
      ]
        .filter(Boolean)
        .join(" · "),
    );
  return (
    <details className="text-xs wrap-anywhere text-muted">
      <summary>{lines[0]}</summary>
      <ol className="mt-1 space-y-1 pl-3">
        {lines.slice(1).map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ol>
    </details>
  );
}

interface Props extends Pick<EditorProps, "words" | "field" | "onLeave"> {
  grid: Grid;
  row: Row;
  column: GridColumn;
  change: Change;
  view: "page" | "text";
  onView: (view: Props["view"]) => void;
  onClose: () => void;
}

/** The selected cell: its value to correct, its quotes, its row's history, and its place in the document. */
export function CellPanel({ grid, row, column, change, words, field, view, onView, onLeave, onClose }: Props) {
  const t = useTranslations("grids");
  const route = `/rows/${row.id}`;
  const key = `${row.id} ${column.id}`;
  const { data, error } = useApi<RowDetail>(`/api/grids/${grid.id}${route}`, { version: row.changedAt });
  const [picked, setPicked] = useState<{ key: string; source: Source }>();
  const [correctedKey, setCorrectedKey] = useState<string>();
  const correct = useAction(async (correction: Correction) => {
    setCorrectedKey(key);
    await change(`${route}/cells/${column.id}`, "PUT", correction);
    setPicked(undefined);
    onLeave();
  });
  const [brief, cell] = [row.cells[column.id], data?.cells[column.id]];
  const statements = cell ? [cell, ...(cell.others ?? [])] : [];
  const shown = picked?.key === key ? picked.source : cell?.sources.find(({ gone }) => !gone);
  const isWorded = column.type !== "yes-no" && column.type !== "choice";
  const uses = [
    ...(isWorded ? [{ label: t("useAsValue"), run: (source: Correction["source"]) => correct.run({ source }) }] : []),
    ...(cell?.value != null
      ? [{ label: t("useAsSource"), run: (source: Correction["source"]) => correct.run({ source, choose: 0 }) }]
      : []),
  ];

  return (
    <>
      <div className="shrink-0 space-y-2.5 overflow-y-auto px-4 pt-2 pb-3 max-lg:max-h-40 lg:h-52">
        <div className="flex items-center gap-2">
          <h2 className="shrink-0 truncate font-medium">{column.name}</h2>
          <span className="flex-1 truncate text-xs text-muted">{column.description}</span>
          <IconButton icon={X} label={t("closePanel")} className="-mr-2" onClick={onClose} />
        </div>
        <ValueEditor
          key={`${key} ${brief && words.write(brief)}`}
          {...{ column, words, field, onLeave }}
          cell={brief}
          disabled={!grid.reviewable}
          onSave={(value) => correct.run({ value })}
        />
        <ErrorNote error={error ?? (correctedKey === key ? correct.error : undefined)} />
        {cell?.doubt && <Note tone="warning">{t(`doubts.${cell.doubt}`)}</Note>}
        {cell && !cell.doubt && cell.sources.length === 0 && (
          <p className="text-xs text-muted">
            {t(`about.${cell.given ? "given" : cell.correctedBy ? "byPerson" : cell.state}`)}{" "}
            {grid.reviewable && !cell.given && isWorded && t("selectHint")}
          </p>
        )}
        {statements.map((statement, at) => (
          <div key={at} className="space-y-1.5">
            {statements.length > 1 && (
              <div className="flex items-center gap-2 font-medium">
                <span className="truncate">{words.write(statement)}</span>
                {grid.reviewable && (
                  <Button small onClick={() => correct.run({ choose: at })}>
                    {t("choose")}
                  </Button>
                )}
              </div>
            )}
            {statement.sources.map((source, place) => (
              <Quote key={place} source={source} current={source === shown} onPick={() => setPicked({ key, source })} />
            ))}
          </div>
        ))}
        {data && data.history.length > 0 && <History events={data.history} words={words} />}
      </div>
      <SourcePane source={shown} view={view} onView={onView} uses={grid.reviewable ? uses : []} />
    </>
  );
}
