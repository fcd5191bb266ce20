import { Fragment } from "react";
import type { Span } from "@/lib/document/model";

/** Text with some of its spans marked. They are in order and do not overlap. */
export function Marked({ text, spans }: { text: string; spans: Span[] }) {
  return (
    <>
      {spans.map(({ start, end }, at) => (
        <Fragment key={start}>
          {text.slice(spans[at - 1]?.end ?? 0, start)}
          <mark className="bg-transparent p-0 font-semibold text-accent">{text.slice(start, end)}</mark>
        </Fragment>
      ))}
      {text.slice(spans.at(-1)?.end ?? 0)}
    </>
  );
}
