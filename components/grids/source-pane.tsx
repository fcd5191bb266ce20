import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { request } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { DocumentContext, ReaderContext, useDocument, useReader } from "@/components/document/context";
import { type BlockSpan, documentLink, queryOfSpot } from "@/components/document/links";
import { useReaderState } from "@/components/document/use-reader-state";
import { PagePane } from "@/components/pages/page-pane";
import { ReferencesProvider } from "@/components/references/context";
import { FlagProvider } from "@/components/text/flags";
import { selectedSpan } from "@/components/text/inline";
import { TextPane } from "@/components/text/text-pane";
import { Button } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { Failed, Loading } from "@/components/ui/states";
import { changeAddress } from "@/components/ui/use-address";
import type { Span } from "@/lib/document/model";
import type { Document } from "@/lib/documents/schemas/documents";
import type { BlockList } from "@/lib/documents/schemas/text";

function Reading({ id, children }: { id: string; children: ReactNode }) {
  return (
    <ReaderContext value={useReaderState(id)}>
      <ReferencesProvider>
        <FlagProvider>{children}</FlagProvider>
      </ReferencesProvider>
    </ReaderContext>
  );
}

/** Opens a row's document, read only, for the panes of the document page. */
export function OpenDocument({ id, children }: { id: string; children: ReactNode }) {
  const path = `/api/documents/${id}`;
  const { data: document, error, mutate } = useApi<Document>(path, { keepPreviousData: false });
  // The reader keeps its place in the address, where the next document would find it.
  useEffect(() => () => changeAddress(queryOfSpot()), [id]);
  if (!document) return error ? <Failed error={error} retry={mutate} /> : <Loading />;
  return (
    <DocumentContext value={{ document, path, editable: false, change: async () => {}, setFiltered() {} }}>
      <Reading key={id} id={id}>
        {children}
      </Reading>
    </DocumentContext>
  );
}

/** The words that are selected inside an element, with the index of their block. */
function useSelectedWords() {
  const area = useRef<HTMLDivElement>(null);
  const [words, setWords] = useState<Span & { index: number }>();
  useEffect(() => {
    function look() {
      const selection = getSelection();
      const first = selection?.rangeCount ? selection.getRangeAt(0).startContainer : undefined;
      const block = (first instanceof Element ? first : first?.parentElement)?.closest<HTMLElement>("[data-index]");
      const span = block && area.current?.contains(block) ? selectedSpan(block) : undefined;
      setWords(span && { ...span, index: Number(block!.dataset.index) });
    }
    document.addEventListener("selectionchange", look);
    return () => document.removeEventListener("selectionchange", look);
  }, []);
  return [area, words] as const;
}

interface Props {
  source?: BlockSpan;
  view: "page" | "text";
  onView: (view: Props["view"]) => void;
  /** What selected words can be used for. Nothing, for someone who may only read. */
  uses: { label: string; run: (source: BlockSpan) => unknown }[];
}

/** The document at a cell's source: its page, or its text, in which words can be selected for the cell. */
export function SourcePane({ source, view, onView, uses }: Props) {
  const t = useTranslations("grids");
  const { document, path } = useDocument();
  const { highlight, clearHighlight } = useReader();
  const [area, words] = useSelectedWords();
  const { blockId, start = 0, end = 0 } = source ?? {};
  useEffect(() => {
    if (blockId) highlight({ blockId, start, end });
    else clearHighlight();
    changeAddress(queryOfSpot());
  }, [blockId, start, end, highlight, clearHighlight]);
  const shown = document.hasPageImages ? view : "text";

  async function apply(run: Props["uses"][number]["run"]) {
    const { index, ...span } = words!;
    const { blocks } = await request<BlockList>(`${path}/blocks?offset=${index}&limit=1`);
    getSelection()?.removeAllRanges();
    run({ ...span, blockId: blocks[0]!.id });
  }

  return (
    <div ref={area} className="relative flex min-h-48 flex-1 flex-col">
      <div className="flex h-9 shrink-0 items-center gap-1 border-y bg-desk pr-2 pl-4">
        <Link href={documentLink(document.id, source)} className="mr-auto truncate text-xs text-muted hover:underline">
          {document.name}
        </Link>
        {document.hasPageImages &&
          (["page", "text"] as const).map((one) => (
            <Button key={one} small variant="quiet" aria-pressed={one === view} onClick={() => onView(one)}>
              {t(`views.${one}`)}
            </Button>
          ))}
      </div>
      {shown === "page" ? <PagePane /> : <TextPane pageBeside={false} onPageBeside={() => onView("page")} />}
      {words && uses.length > 0 && (
        // Pressing a button must not end the selection.
        <div
          onMouseDown={(event) => event.preventDefault()}
          className="floating absolute bottom-4 left-1/2 flex -translate-x-1/2 gap-1.5 p-1.5"
        >
          {uses.map(({ label, run }, at) => (
            <Button key={label} variant={at === 0 ? "primary" : "plain"} onClick={() => apply(run)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
