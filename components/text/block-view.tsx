import clsx from "clsx";
import { FileSpreadsheet, ListPlus, PanelTop, Pencil } from "lucide-react";
import { useTranslations } from "next-intl";
import { memo, useRef } from "react";
import { useDownload } from "@/components/document/use-download";
import type { BlockSpan } from "@/components/document/links";
import { CitedBy } from "@/components/references/cited-by";
import { IconButton } from "@/components/ui/button";
import { ErrorNote } from "@/components/ui/states";
import type { Span } from "@/lib/document/model";
import type { Block } from "@/lib/documents/schemas/text";
import { FigureView } from "./figure-view";
import { Inline, selectedSpan } from "./inline";
import { TableView } from "./table-view";

const headingSizes = ["mt-6 text-2xl", "mt-5 text-xl", "mt-4 text-[17px]"];
const quiet: Partial<Record<Block["kind"], string>> = {
  caption: "text-center font-sans text-sm text-muted",
  footnote: "border-l-2 pl-3 text-sm text-muted",
  contents: "-my-1 text-[15px] text-muted",
};

function Content({ block, around, highlights }: { block: Block; around: Block[]; highlights: Span[] }) {
  const text = <Inline block={block} highlights={highlights} />;
  const level = block.level ?? 1;
  switch (block.kind) {
    case "heading":
      return (
        <p
          role="heading"
          aria-level={Math.min(level + 2, 6)}
          className={clsx("leading-snug font-semibold", headingSizes[level - 1] ?? "mt-3")}
        >
          {text}
        </p>
      );
    case "list":
      return (
        <p
          className={clsx("-my-0.5", block.bullet && "list-item list-disc marker:text-muted")}
          style={{ marginLeft: `${(Math.min(level, 6) - (block.bullet ? 0 : 1)) * 1.25}em` }}
        >
          {text}
        </p>
      );
    case "table":
      return <TableView block={block} around={around} highlights={highlights} />;
    case "figure":
      return <FigureView block={block}>{text}</FigureView>;
    case "code":
      return <pre className="rounded-md bg-desk p-3 text-[13px] leading-relaxed whitespace-pre-wrap">{text}</pre>;
    case "formula":
      return (
        <div tabIndex={0} className="overflow-x-auto overflow-y-hidden text-center [&>mark]:block">
          {text}
        </div>
      );
    default:
      return <p className={quiet[block.kind]}>{text}</p>;
  }
}

function TableDownload({ block }: { block: Block }) {
  const t = useTranslations("text");
  const { run, busy, error } = useDownload();
  return (
    <>
      <ErrorNote error={error} className="py-1.5!" />
      <IconButton
        icon={FileSpreadsheet}
        label={t("downloadTable")}
        disabled={busy}
        onClick={() => run("tables-xlsx", { table: block.id })}
      />
    </>
  );
}

interface Props {
  block: Block;
  /** The blocks that are loaded, with this one among them. */
  around: Block[];
  spans: BlockSpan[];
  wide: boolean;
  /** Of an earlier version, whose tables cannot be downloaded one by one. */
  bare?: boolean;
  onEdit?: (block: Block) => void;
  onChooseHeader?: (block: Block) => void;
  onAddFact?: (source: BlockSpan & { quote: string }) => void;
}

export const BlockView = memo(function BlockView({
  block,
  around,
  spans,
  wide,
  bare,
  onEdit,
  onChooseHeader,
  onAddFact,
}: Props) {
  const t = useTranslations("text");
  const rendered = useRef<HTMLDivElement>(null);

  const chinese = /\p{Script=Han}/u.test(block.text);

  function addFact() {
    const { start, end } = selectedSpan(rendered.current!) ?? { start: 0, end: block.text.length };
    onAddFact?.({ blockId: block.id, start, end, quote: block.text.slice(start, end) });
  }

  return (
    <div
      ref={rendered}
      tabIndex={-1}
      lang={chinese ? "zh-CN" : "en"}
      className={clsx(
        "group relative mx-auto flow-root px-5 py-1.5 wrap-anywhere whitespace-pre-wrap outline-none sm:px-6",
        chinese ? "font-han text-base leading-[1.85]" : "font-serif text-[17px] leading-[1.65]",
        !wide && "max-w-3xl",
      )}
    >
      <Content block={block} around={around} highlights={spans.filter(({ blockId }) => blockId === block.id)} />
      <CitedBy blockId={block.id} className={block.kind === "caption" ? "mx-auto flex!" : "-ml-2"} />
      {/* The buttons stay in sight for as long as any of the block is. */}
      <div className="pointer-events-none absolute -top-4 right-2 bottom-0 z-10 in-[[data-index='0']]:top-1">
        <div className="sticky top-1 flex rounded-md border bg-paper opacity-0 shadow-xs group-focus-within:pointer-events-auto group-focus-within:opacity-100 group-hover:pointer-events-auto group-hover:opacity-100 empty:hidden">
          {block.table && !bare && <TableDownload block={block} />}
          {onChooseHeader && block.table && !block.table.continues && (
            <IconButton icon={PanelTop} label={t("header.title")} onClick={() => onChooseHeader(block)} />
          )}
          {onAddFact && block.text && <IconButton icon={ListPlus} label={t("addFact")} onClick={addFact} />}
          {onEdit && (
            <IconButton icon={Pencil} label={t(block.table ? "table.title" : "edit")} onClick={() => onEdit(block)} />
          )}
        </div>
      </div>
    </div>
  );
});
