import clsx from "clsx";
import { useTranslations } from "next-intl";
import { startTransition, useEffect, useMemo, useRef, useState } from "react";
import type { Block } from "@/lib/api/text";
import type { Span } from "@/lib/document/model";
import { Inline } from "./inline";
import { cellsOf, groupRows, type Row } from "./table-layout";

const rowHeight = 33;
const figure = /^[-+(¥$€£]?\d[\d,.]*[%)]?$/;

interface Props {
  block: Block;
  highlights: Span[];
}

/** Rendered once it comes into view, so that a long table costs no more than its visible rows. */
function RowGroup({ block, highlights, rows, eager }: Props & { rows: Row[]; eager: boolean }) {
  const body = useRef<HTMLTableSectionElement>(null);
  const [seen, setSeen] = useState(eager);
  useEffect(() => {
    if (seen) return;
    const options = { root: body.current!.closest("[role=list]")?.parentElement, rootMargin: "600px" };
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) startTransition(() => setSeen(true));
    }, options);
    observer.observe(body.current!);
    return () => observer.disconnect();
  }, [seen]);

  const marked = highlights.some(({ start, end }) => start <= rows.at(-1)!.end && end > rows[0]!.start);
  if (!seen && !marked)
    return (
      <tbody ref={body}>
        <tr>
          <td style={{ height: rows.length * rowHeight }} />
        </tr>
      </tbody>
    );
  const numbered = block.places[0]?.row !== undefined;
  return (
    <tbody ref={body}>
      {rows.map((row) => {
        const Cell = row.index < (block.table?.headerRows ?? 0) ? "th" : "td";
        return (
          <tr key={row.index}>
            {numbered && (
              <td className="w-px border bg-desk px-2 text-right text-xs whitespace-nowrap text-muted select-none">
                {row.number}
              </td>
            )}
            {cellsOf(block, row).map(({ range, text, ...spans }) => (
              <Cell
                key={range.start}
                {...spans}
                className={clsx(
                  "border px-2 py-1.5 align-top",
                  Cell === "th" && "bg-ink/4 font-medium",
                  Cell === "td" && figure.test(text) && "text-right",
                  text.length <= 10 || figure.test(text) ? "whitespace-nowrap" : "min-w-32",
                )}
              >
                <Inline block={block} highlights={highlights} range={range} />
              </Cell>
            ))}
          </tr>
        );
      })}
    </tbody>
  );
}

export function TableView({ block, highlights }: Props) {
  const t = useTranslations("kinds");
  const groups = useMemo(() => groupRows(block), [block]);
  return (
    <div
      role="group"
      aria-label={block.table?.caption ?? t("table")}
      tabIndex={0}
      className="scroll-shade my-2 overflow-x-auto"
    >
      <table className="w-full font-sans text-[13px] leading-5 wrap-normal tabular-nums">
        {groups.map((rows, index) => (
          <RowGroup key={index} block={block} highlights={highlights} rows={rows} eager={groups.length === 1} />
        ))}
      </table>
    </div>
  );
}
