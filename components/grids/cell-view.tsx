import clsx from "clsx";
import { Pencil, Sparkle, TriangleAlert } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { memo, useMemo } from "react";
import type { Column } from "@/lib/grids/grid";
import type { BriefCell } from "@/lib/grids/schemas";

type Valued = Pick<BriefCell, "value" | "unit">;

const isNumeric = ({ type }: Pick<Column, "type">) => type === "number" || type === "amount";

/** A table's row with a wide space between its cells. It keeps its length, so offsets into it hold. */
export const spacedQuote = (quote: string): string => quote.replaceAll("\t", "\u2003");

export const widthOf = ({ type, name }: Column): number =>
  Math.max(
    { text: 200, list: 240, amount: 168, number: 104, date: 112, choice: 128, "yes-no": 96 }[type],
    Math.min(220, 48 + name.length * (/[\u3400-\u9fff]/.test(name) ? 13 : 7)),
  );

/** The words of a grid's cells. Made once for a table, since it draws hundreds of them at a time. */
export function useCellWords() {
  const t = useTranslations("grids");
  const locale = useLocale();
  return useMemo(() => {
    const numbers = new Intl.NumberFormat(locale, { maximumFractionDigits: 10 });
    const cents = new Intl.NumberFormat(locale, { minimumFractionDigits: 2, maximumFractionDigits: 10 });
    const [yes, no] = [t("yes"), t("no")];
    function write({ value, unit = "" }: Valued): string {
      if (typeof value === "boolean") return value ? yes : no;
      if (Array.isArray(value)) return value.join(locale === "zh" ? "；" : "; ");
      if (typeof value !== "number") return value?.replace(/^--/, "") ?? "";
      // Money with a fraction has two decimals, as 1,200.50.
      const digits = /[$€£¥￥元]$/.test(unit) && !Number.isInteger(value) ? cents : numbers;
      if (/[$€£¥￥]$/.test(unit)) return `${value < 0 ? "-" : ""}${unit}${digits.format(Math.abs(value))}`;
      return digits.format(value) + (unit && unit !== "%" ? ` ${unit}` : unit);
    }
    const states = {
      found: "",
      doubtful: t("states.doubtful"),
      not_stated: t("states.not_stated"),
      not_read: t("states.not_read"),
    };
    return { write, states, corrected: t("corrected"), afterReview: t("afterReview") };
  }, [t, locale]);
}

export type CellWords = ReturnType<typeof useCellWords>;

interface Props {
  cell?: BriefCell;
  column: Column;
  words: CellWords;
  /** More may still come. */
  filling?: boolean;
  rejected?: boolean;
  reviewedAt?: number | null;
}

export const CellView = memo(function CellView({ cell, column, words, filling, rejected, reviewedAt }: Props) {
  const { state = "not_read", also = [], correctedBy, addedAt = 0 } = cell ?? {};
  if (state === "not_read" && filling) return <span className="mx-2 h-2 w-12 animate-pulse rounded bg-shade" />;
  const text =
    cell && cell.value !== null ? [cell, ...(state === "doubtful" ? also : [])].map(words.write).join(" / ") : "";
  return (
    <span
      title={text.length > 12 ? text : undefined}
      className={clsx(
        "flex size-full items-center gap-1.5 px-2",
        state === "doubtful" ? "bg-warning/10 text-warning" : (!text || rejected) && "text-muted",
        state === "not_read" && "italic",
      )}
    >
      {state === "doubtful" && <TriangleAlert role="img" aria-label={words.states.doubtful} className="size-3.5!" />}
      {correctedBy && <Pencil role="img" aria-label={words.corrected} className="size-3! text-accent" />}
      {addedAt > (reviewedAt ?? Infinity) && (
        <Sparkle role="img" aria-label={words.afterReview} className="size-3! text-warning" />
      )}
      <span
        className={clsx(
          "flex-1 truncate",
          isNumeric(column) && "text-right tabular-nums",
          rejected && "line-through",
          !text && "text-xs",
        )}
      >
        {text || words.states[state]}
      </span>
    </span>
  );
});
