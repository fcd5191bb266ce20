import clsx from "clsx";
import { ChevronDown, Download, Ellipsis, FileCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { useDocument } from "@/components/document/context";
import { Button, IconButton, InlineButton } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { ErrorNote, Note, ProgressBar } from "@/components/ui/states";
import type { Review } from "@/lib/review/schemas/reviews";
import { CorrectedDialog } from "./corrected-dialog";
import { isUnderWay } from "./grades";

interface Props {
  review: Review;
  /** The addresses of the pages that bear on this review, by the name of their message. */
  links: Record<string, string>;
  error?: Error;
  /** Absent for a reader who does not own the document. */
  actions?: { busy: boolean; start: () => void; send: (verb: "cancel" | "retry") => void };
}

/** Folded only beside the findings of a finished review, which could not be taken for a clean result. */
function NotChecked({ review, actions }: Pick<Props, "review" | "actions">) {
  const t = useTranslations("review");
  const { status, parts, notChecked, counts } = review;
  const lines = [
    ...(status === "cancelled" ? [t("stoppedAt", parts)] : []),
    ...notChecked.map(({ message }) => message),
  ];
  if (lines.length === 0) return null;
  const folded = status === "done" && Object.keys(counts).some((grade) => grade !== "unchecked");
  return (
    <Note tone={status === "done" ? "info" : "warning"}>
      <details open={!folded} className="group">
        <summary className="flex items-center gap-1.5">
          <span className="font-medium">{t("grades.unchecked")}</span>
          <span className="group-open:hidden">{lines.length}</span>
          <ChevronDown className="ml-auto group-open:rotate-180" />
        </summary>
        <ul className={clsx("mt-1 space-y-1", lines.length > 1 && "list-disc pl-4")}>
          {lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </details>
      {actions && !isUnderWay(review) && parts.done < parts.total && (
        <InlineButton onClick={() => actions.send("retry")}>{t("finish")}</InlineButton>
      )}
    </Note>
  );
}

/** How far a review has come, and above all what it did not check. */
export function ReviewSummary({ review, links, error, actions }: Props) {
  const t = useTranslations("review");
  const { document, path } = useDocument();
  const [correcting, setCorrecting] = useState(false);
  const { status, parts } = review;
  const underWay = isUnderWay(review);
  const hasFindings = Object.keys(review.counts).length > 0;
  const again = !underWay && !actions?.busy ? actions?.start : undefined;
  return (
    <div
      className={clsx("shrink-0 space-y-1.5 overflow-y-auto px-4 pt-2", hasFindings ? "max-h-[45%]" : "max-h-[70%]")}
    >
      <div className="flex items-center gap-x-3">
        <span role="status" className="min-w-0 font-medium">
          {t(`status.${status}`)}
          {review.documentType && <span className="font-normal text-muted"> · {review.documentType}</span>}
        </span>
        {underWay && <ProgressBar share={(parts.done + parts.failed) / parts.total} label={t("progress")} />}
        <div className="-mr-2 ml-auto flex items-center">
          {actions && underWay && (
            <Button variant="quiet" small onClick={() => actions.send("cancel")}>
              {t("stop")}
            </Button>
          )}
          <Menu
            trigger={
              <Button variant="quiet" small icon={Download} aria-label={t("report")}>
                {t("reportShort")}
              </Button>
            }
          >
            {["docx", "xlsx", "json"].map((format) => (
              <MenuItem key={format} download={`${path}/reviews/${review.id}/export?format=${format}`}>
                {t(`formats.${format}`)}
              </MenuItem>
            ))}
          </Menu>
          <Menu trigger={<IconButton icon={Ellipsis} label={t("more")} />}>
            {again && <MenuItem onSelect={again}>{t("again")}</MenuItem>}
            {Object.entries(links).map(([name, href]) => (
              <MenuItem key={name} href={href}>
                {t(`pages.${name}`)}
              </MenuItem>
            ))}
          </Menu>
        </div>
      </div>
      <ErrorNote error={error} />
      {review.waiting && <Note tone="warning">{review.waiting.message}</Note>}
      {review.checklist?.deleted && <Note>{t("checklistDeleted")}</Note>}
      {review.outdated && (
        <Note>
          {t("outdated")} {again && <InlineButton onClick={again}>{t("again")}</InlineButton>}
        </Note>
      )}
      <NotChecked review={review} actions={actions} />
      {document.format === "docx" && review.counts.accepted !== undefined && (
        <Button small icon={FileCheck} className="w-full" onClick={() => setCorrecting(true)}>
          {t("corrected.item")}
        </Button>
      )}
      {correcting && <CorrectedDialog onClose={() => setCorrecting(false)} />}
    </div>
  );
}
