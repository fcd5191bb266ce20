import { useTranslations } from "next-intl";
import { saveFile, withQuery } from "@/components/api/client";
import { useAction } from "@/components/api/hooks";
import type { FactFilter } from "@/lib/facts/schemas";
import { useDocument } from "./context";

export type Choices = FactFilter & { table?: string };

/** Saves an export of the open document, and throws if the server refuses it. */
export function useSave() {
  const { path } = useDocument();
  return (format: string, choices?: Choices) =>
    saveFile(
      withQuery(`${path}/export`, { format, ...choices, contents: format === "tables-xlsx" ? "true" : undefined }),
    );
}

export const useDownload = () => useAction(useSave());

/** Says which facts a download will hold: all of them, or those that pass the filter. */
export function useFactsLabel(): string {
  const t = useTranslations("downloads");
  const { document, filtered } = useDocument();
  return t(filtered ? "filtered" : "allFacts", { count: filtered?.count ?? document.factCount });
}
