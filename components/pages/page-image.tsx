import clsx from "clsx";
import { useTranslations } from "next-intl";
import { useEffect, useRef, useState } from "react";
import { useDocument, useReader } from "@/components/document/context";
import { gradeTones } from "@/components/review/grades";
import { useFlagged } from "@/components/text/flags";
import { Failed } from "@/components/ui/states";
import type { Box } from "@/lib/document/model";
import type { PageDetail } from "@/lib/documents/schemas/text";
import { linesUnder } from "./lines";

/** Scrolling through the text turns many pages, and only one that stays is worth rendering. */
function useSettled(source: string) {
  const [settled, setSettled] = useState(source);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(source), 100);
    return () => clearTimeout(timer);
  }, [source]);
  return settled;
}

interface Props {
  number: number;
  detail?: PageDetail;
  zoomed: boolean;
  showRegions: boolean;
}

export function PageImage({ number, detail, zoomed, showRegions }: Props) {
  const t = useTranslations();
  const { document, path } = useDocument();
  const { places, highlight } = useReader();
  const flagged = useFlagged();
  const wanted = `${path}/pages/${number}/image?size=${zoomed ? 2200 : 1400}&v=${document.version}`;
  const source = useSettled(wanted);
  const [loaded, setLoaded] = useState<string>();
  const [broken, setBroken] = useState<string>();
  const sheet = useRef<HTMLDivElement>(null);
  const ready = loaded === wanted && detail?.number === number;

  useEffect(() => {
    sheet.current?.querySelector("[data-highlight]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [places, ready]);

  if (broken === wanted) return <Failed error={new Error(t("pages.noImage"))} retry={() => setBroken(undefined)} />;

  const { width, height } = detail ?? {};
  const frame = ([left, top, right, bottom]: Box) => ({
    left: `${(100 * left) / width!}%`,
    top: `${(100 * top) / height!}%`,
    width: `${(100 * (right - left)) / width!}%`,
    height: `${(100 * (bottom - top)) / height!}%`,
  });
  const here = places.filter(({ page }) => page === number);
  const boxes = here.flatMap(({ box }) => (box ? [box] : []));
  const flags = [...(flagged?.blocks.values() ?? [])].flatMap(({ block, flags }) =>
    flags.flatMap((flag) =>
      linesUnder(block, flag).flatMap(({ page, box }) => (page === number && box ? { flag, box } : [])),
    ),
  );

  return (
    <div className={clsx("p-4", zoomed ? "w-[200%]" : "mx-auto w-full max-w-4xl")}>
      {/* A source with no position on the page frames the whole page. */}
      <div
        ref={sheet}
        className={clsx(
          "relative shadow-sm",
          loaded ? "bg-white" : "animate-pulse bg-shade",
          here.length > 0 && boxes.length === 0 ? "ring-2 ring-accent" : "ring-1 ring-line",
        )}
      >
        <img
          src={source}
          alt={t("pages.image", { number })}
          onLoad={() => setLoaded(source)}
          onError={() => setBroken(source)}
          className={clsx(
            "w-full transition-opacity",
            !loaded && "aspect-[1/1.414]",
            loaded !== wanted && "opacity-40",
          )}
        />
        {ready && width && height && (
          <>
            {/* Blended as one, so that two sources on a line are no darker than one. */}
            <div className="pointer-events-none absolute inset-0 mix-blend-multiply">
              {boxes.map((box, index) => (
                <div
                  key={index}
                  data-highlight
                  style={frame(box)}
                  className="absolute scroll-m-24 rounded-xs bg-[#aee2d9] ring-2 ring-[#aee2d9]"
                />
              ))}
            </div>
            {detail.regions.map(({ blockId, kind, box }, index) => (
              <button
                key={index}
                type="button"
                tabIndex={showRegions ? 0 : -1}
                aria-label={`${index + 1} ${t(`kinds.${kind}`)}`}
                title={showRegions ? t(`kinds.${kind}`) : undefined}
                disabled={kind === "furniture"}
                style={frame(box)}
                onClick={() => highlight({ blockId, start: 0, end: Number.MAX_SAFE_INTEGER })}
                className={clsx(
                  "absolute rounded-xs hover:bg-[#0f6b66]/10",
                  showRegions && [
                    "border border-[#0f6b66]/70",
                    kind !== "paragraph" && kind !== "list" && "bg-[#0f6b66]/15",
                  ],
                )}
              >
                {showRegions && (
                  <span className="absolute -top-px right-full rounded-l-xs bg-[#0f6b66] px-0.5 text-[9px] leading-2.5 text-white">
                    {index + 1}
                  </span>
                )}
              </button>
            ))}
            {flags.map(({ flag, box }, index) => (
              <div
                key={index}
                data-flag={gradeTones[flag.grade]}
                style={frame(box)}
                onClick={() => flagged!.onPick(flag)}
                className="absolute scheme-light"
              />
            ))}
          </>
        )}
      </div>
      {showRegions && ready && detail.furniture.length > 0 && (
        <p className="mt-3 text-xs text-muted">{t("pages.leftOut", { text: detail.furniture.join(" · ") })}</p>
      )}
    </div>
  );
}
