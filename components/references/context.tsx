import { createContext, type ReactNode, use, useMemo } from "react";
import { useApi } from "@/components/api/hooks";
import { useDocument } from "@/components/document/context";
import { isReading } from "@/components/document/status";
import { groupBy } from "@/lib/lists";
import type { References } from "@/lib/references/schemas";

const arrange = ({ links, citedBy, articles }: References) => ({
  links: groupBy(links, ({ blockId }) => blockId),
  citedBy: groupBy(citedBy, ({ blockId }) => blockId),
  articles,
});

const ReferencesContext = createContext<ReturnType<typeof arrange> | undefined>(undefined);

/** Fetches the open document's cross references, once all its pages are read. */
export function ReferencesProvider({ children }: { children: ReactNode }) {
  const { document, path } = useDocument();
  const { data } = useApi<References>(isReading(document) ? null : `${path}/references`, {
    version: document.textVersion,
  });
  return <ReferencesContext value={useMemo(() => data && arrange(data), [data])}>{children}</ReferencesContext>;
}

export const useReferences = () => use(ReferencesContext);
