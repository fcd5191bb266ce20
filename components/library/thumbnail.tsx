import { useState } from "react";
import { isActive } from "@/components/document/status";
import type { Document } from "@/lib/documents/schemas/documents";

/** The first page in small, over the name of the format. */
export function Thumbnail({ document }: { document: Document }) {
  const { id, format, hasPageImages, pages, version, textVersion } = document;
  const [brokenAt, setBrokenAt] = useState<string>();
  const isReady = hasPageImages ? pages.total > 0 : pages.done > 0 && !isActive(document);
  // A browser keeps the picture, so its address names what it was drawn from.
  const source = `/api/documents/${id}/thumbnail?v=${hasPageImages ? version : `${version}.${textVersion}`}`;
  return (
    <span className="relative h-14 w-11 shrink-0 overflow-hidden rounded-sm border bg-shade">
      {isReady && brokenAt !== source && (
        <img
          src={source}
          alt=""
          loading="lazy"
          onError={() => setBrokenAt(source)}
          className="size-full bg-white object-cover object-top"
        />
      )}
      <span className="absolute inset-x-0 bottom-0 bg-shade text-center text-[9px] leading-3 font-medium text-muted uppercase">
        {format?.replace("markdown", "md")}
      </span>
    </span>
  );
}
