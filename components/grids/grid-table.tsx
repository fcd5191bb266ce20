import clsx from "clsx";
import { Check, Circle, CircleCheck, CircleX, Hourglass, Plus, RotateCcw, SearchX, Undo2, X } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, useMemo, useRef, useState } from "react";
import { useAction } from "@/components/api/hooks";
import { Button, IconButton } from "@/components/ui/button";
import { SearchBox, Select } from "@/components/ui/field";
import { Empty, ErrorNote } from "@/components/ui/states";
import type { ReviewState } from "@/lib/grids/grid";
import type { Changed, Grid } from "@/lib/grids/schemas";
import { AddRowDialog } from "./add-row-dialog";
import { CellPanel } from "./cell-panel";
import { CellView, useCellWords, widthOf } from "./cell-view";
import { ColumnHeader } from "./column-header";
import { Sheet, type SheetColumn } from "./sheet";
import { OpenDocument } from "./source-pane";
import type { Change, Row } from "./use-grid";
import { useSelection } from "./use-selection";
import { documentColumn, filterRows, type Shown, shownKinds, type Sorting, sortRows } from "./view";

const reviews = {
  verified: { key: "v", icon: Check, mark: CircleCheck, colour: "text-accent" },
  rejected: { key: "x", icon: X, mark: CircleX, colour: "text-danger" },
  open: { key: "o", icon: RotateCcw, mark: Circle, colour: "text-edge" },
};
const reviewStates = Object.keys(reviews) as ReviewState[];

/** Pasted into a spreadsheet, text that opens like a formula would be run. */
const asPlainText = (text: string) => text.replace(/\s/g, " ").replace(/^(?=[=+@]|-[^\d$€£¥])/, "'");

interface Props {
  grid: Grid;
  all: Map<string, Row>;
  complete: boolean;
  change: Change;
}

/** The rows with the tools to sort, filter and review them, beside the selected cell's source. */
export function GridTable({ grid, all, complete, change }: Props) {
  const t = useTranslations("grids");
  const words = useCellWords();
  const [sorting, setSorting] = useState<Sorting>();
  const [query, setQuery] = useState("");
  const [shown, setShown] = useState<Shown>("all");
  const [columnId, setColumnId] = useState("");
  const [view, setView] = useState<"page" | "text">("page");
  const [adding, setAdding] = useState(false);
  const documents = useMemo(() => new Map(grid.documents.map((one) => [one.id, one])), [grid.documents]);
  const sorted = useMemo(() => sortRows(all.values(), [...documents.keys()], sorting), [all, documents, sorting]);
  const rows = useMemo(
    () => filterRows(sorted, grid, { shown, query, columnId }),
    [sorted, grid, shown, query, columnId],
  );
  const selection = useSelection(rows, useSearchParams().get("row") ?? undefined);
  const { row, cursor, selected } = selection;
  const column = cursor && grid.columns[Math.min(Math.max(cursor.column, 1), grid.columns.length) - 1];
  const targets = selected.length > 0 ? selected : row ? [row] : [];
  const sheet = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement & HTMLSelectElement>(null);
  const action = useAction((work: () => Promise<unknown>) => work());
  const focusSheet = () => sheet.current?.focus({ preventScroll: true });

  function review(state: ReviewState) {
    if (!grid.reviewable || targets.length === 0) return;
    const body = { rowIds: targets.map(({ id }) => id), review: state };
    void action.run(() =>
      change(
        "/review",
        "POST",
        body,
        targets.map((one) => ({ ...one, review: state })),
      ),
    );
    if (selected.length === 0 && state !== "open" && cursor!.row + 1 < rows.length)
      selection.move({ ...cursor!, row: cursor!.row + 1 });
    selection.clear();
    focusSheet();
  }

  const undo = () =>
    action.run(async () => {
      const { changed, rowId } = await change<Changed>("/undo", "POST");
      if (changed === 0) throw new Error(t(rowId ? "changedSince" : "nothingToUndo"));
      selection.goTo(rowId);
    });

  function copy() {
    const textOf = (one: Row, id: string) => asPlainText(words.write({ value: one.cells[id]?.value ?? null }));
    const lines = selected.map((one) =>
      [asPlainText(documents.get(one.documentId)!.name), ...grid.columns.map(({ id }) => textOf(one, id))].join("\t"),
    );
    void navigator.clipboard?.writeText(lines.join("\n") || (row ? textOf(row, column!.id) : ""));
  }

  function handleKey(event: KeyboardEvent) {
    const key = event.key.toLowerCase();
    const plain = Object.fromEntries(reviewStates.map((state) => [reviews[state].key, () => review(state)]));
    const commands: Record<string, (() => unknown) | false | undefined> =
      event.ctrlKey || event.metaKey
        ? { a: selection.selectAll, c: copy, z: grid.reviewable && !event.shiftKey && undo }
        : { ...plain, " ": row && (() => selection.toggle(row.id)), escape: selection.clear };
    const command = !event.altKey && commands[key];
    if (!command) return;
    event.preventDefault();
    command();
  }

  function headerOf(id: string, name: string, description?: string): Omit<SheetColumn, "width"> {
    const order = sorting?.columnId === id ? sorting.order : undefined;
    const isOwn = id !== documentColumn;
    const redo = () => action.run(() => change("/fill", "POST", { again: true, columnIds: [id] }));
    const header = (
      <ColumnHeader
        {...{ name, description, order }}
        onSort={(order) => setSorting(order && { columnId: id, order })}
        onFilter={isOwn ? () => setColumnId(id) : undefined}
        onRedo={isOwn && grid.editable ? redo : undefined}
      />
    );
    return { id, header, sorted: order };
  }
  const columns = [
    { ...headerOf(documentColumn, t("document")), width: Math.min(220, Math.round(innerWidth / 3)) },
    ...grid.columns.map((one) => ({ ...headerOf(one.id, one.name, one.description), width: widthOf(one) })),
  ];
  const filtered = grid.columns.find(({ id }) => id === columnId);
  const reviewNames = Object.fromEntries(reviewStates.map((state) => [state, t(`shown.${state}`)]));

  function drawCell(at: number, place: number) {
    const { documentId, review: state, reviewedAt, cells } = rows[at]!;
    const { name, state: fill } = documents.get(documentId)!;
    const own = grid.columns[place - 1];
    if (own)
      return (
        <CellView
          cell={cells[own.id]}
          column={own}
          words={words}
          filling={fill === "pending"}
          rejected={state === "rejected"}
          reviewedAt={reviewedAt}
        />
      );
    const { mark: Mark, colour } = reviews[state];
    return (
      <span title={name} className="flex min-w-0 items-center gap-2 px-2 text-muted">
        <Mark role="img" aria-label={reviewNames[state]} className={colour} />
        <span className="truncate">{name}</span>
      </span>
    );
  }

  return (
    <div className="flex min-h-0 flex-1 border-t max-lg:flex-col">
      <div
        className={clsx("flex min-h-56 min-w-0 flex-1 flex-col bg-paper", row && "max-lg:flex-none max-lg:basis-56")}
      >
        <div className="flex shrink-0 flex-wrap items-center gap-1.5 border-b px-3 py-1.5">
          <div className="flex min-w-56 flex-1 gap-1.5">
            <div className="flex max-w-72 flex-1">
              <SearchBox label={t("filter")} hint={t("filterHint")} onSearch={setQuery} />
            </div>
            {filtered && (
              <Button variant="quiet" aria-pressed icon={X} title={t("allColumns")} onClick={() => setColumnId("")}>
                <span className="max-w-24 truncate">{filtered.name}</span>
              </Button>
            )}
            <Select
              aria-label={t("show")}
              className="w-auto!"
              value={shown}
              onChange={(event) => setShown(event.target.value as Shown)}
            >
              {shownKinds.map((kind) => (
                <option key={kind} value={kind}>
                  {t(`shown.${kind}`)}
                </option>
              ))}
            </Select>
          </div>
          {grid.reviewable && (
            <div className="flex items-center gap-0.5">
              {reviewStates.map((state) => (
                <Button
                  key={state}
                  variant="quiet"
                  icon={reviews[state].icon}
                  disabled={targets.length === 0}
                  aria-keyshortcuts={reviews[state].key}
                  onClick={() => review(state)}
                >
                  {t(`do.${state}`)}
                </Button>
              ))}
              <IconButton icon={Undo2} label={t("undo")} onClick={undo} />
              {grid.rows !== "document" && documents.size > 0 && (
                <IconButton icon={Plus} label={t("addRow")} onClick={() => setAdding(true)} />
              )}
            </div>
          )}
        </div>
        <ErrorNote error={action.error} className="m-2" />
        <Sheet
          ref={sheet}
          label={grid.name}
          className={rows.length > 0 ? "min-h-0 flex-1" : "shrink-0"}
          {...{ columns, cursor }}
          rowCount={rows.length}
          isSelected={selection.isSelected}
          onCursor={selection.move}
          onKeyDown={handleKey}
          onOpen={() => {
            field.current?.focus();
            field.current?.select?.();
          }}
        >
          {drawCell}
        </Sheet>
        {rows.length === 0 &&
          (grid.status === "filling" || !complete ? (
            <Empty icon={Hourglass} title={t("noRowsYet")} />
          ) : (
            <Empty
              icon={SearchX}
              title={t(sorted.length > 0 ? "noMatch" : documents.size > 0 ? "noRows" : "noDocuments")}
            />
          ))}
        <div className="flex shrink-0 gap-4 overflow-hidden border-t bg-desk px-3 py-1 text-xs whitespace-nowrap text-muted">
          <span role="status">
            {t("rowCount", { count: rows.length })}
            {selected.length > 0 && ` · ${t("selected", { count: selected.length })}`}
          </span>
          {grid.reviewable && <span className="ml-auto truncate max-md:hidden">{t("keys")}</span>}
        </div>
      </div>
      {row && column && (
        <section
          data-cell-panel
          aria-label={t("source")}
          className="flex min-h-0 min-w-0 flex-col bg-paper max-lg:flex-1 max-lg:overflow-y-auto max-lg:border-t lg:w-[38%] lg:max-w-2xl lg:border-l"
        >
          <OpenDocument id={row.documentId}>
            <CellPanel
              {...{ grid, row, column, change, words, field, view }}
              onView={setView}
              onLeave={focusSheet}
              onClose={() => selection.goTo()}
            />
          </OpenDocument>
        </section>
      )}
      {adding && (
        <AddRowDialog
          documents={grid.documents}
          initial={row?.documentId}
          onAdd={async (documentId) =>
            selection.goTo((await change<{ id: string }>("/rows", "POST", { documentId })).id)
          }
          onClose={() => setAdding(false)}
        />
      )}
    </div>
  );
}
