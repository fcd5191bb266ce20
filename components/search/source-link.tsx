import { type ComponentProps, use } from "react";
import { ReaderContext } from "@/components/document/context";
import { type BlockSpan, documentLink } from "@/components/document/links";
import { Link } from "@/components/ui/link";

type Props = Omit<ComponentProps<typeof Link>, "href"> & { documentId: string; source: BlockSpan };

/** Opens a document at a span. Beside the open document, it moves the reader there instead. */
export function SourceLink({ documentId, source: { blockId, start, end }, ...props }: Props) {
  const reader = use(ReaderContext);
  return (
    <Link
      href={documentLink(documentId, { blockId, start, end })}
      onNavigate={(event) => {
        if (!reader) return;
        event.preventDefault();
        reader.highlight({ blockId, start, end });
      }}
      {...props}
    />
  );
}
