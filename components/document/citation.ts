import { useTranslations } from "next-intl";
import { use } from "react";
import type { Source } from "@/lib/api/facts";
import { EstimatedPagesContext } from "./context";

/** Names a source as people would: a sheet and row, a slide, or a page. */
export function useCitation() {
  const t = useTranslations("citation");
  const estimated = use(EstimatedPagesContext);
  return ({ page, places = [] }: Pick<Source, "page"> & Partial<Pick<Source, "places">>, format?: string | null) => {
    const { sheet, row } = places[0] ?? {};
    if (row !== undefined) return sheet ? t("sheetRow", { sheet, row }) : t("row", { row });
    const last = places.at(-1)?.page ?? page;
    const name = format === "pptx" ? "slide" : estimated ? "aboutPage" : "page";
    return sheet ?? t(name, { page: last > page ? `${page}–${last}` : page });
  };
}
