import { useTranslations } from "next-intl";
import { useRef, useState } from "react";
import { type ApiError, request, withQuery } from "@/components/api/client";
import { useApi } from "@/components/api/hooks";
import { FormDialog } from "@/components/ui/dialog";
import { ErrorNote, ProgressBar } from "@/components/ui/states";
import type { FindingList } from "@/lib/api/reviews";

interface Props {
  /** The route of a review's findings. */
  path: string;
  grade?: string;
  onClose: () => void;
}

/** Accepts each listed finding that has a fix. One whose words an earlier fix has changed stays open. */
export function FixAllDialog({ path, grade, onClose }: Props) {
  const t = useTranslations("review");
  const { data, error, isValidating } = useApi<FindingList>(withQuery(path, { state: "open", grade, limit: 1_000 }));
  const [share, setShare] = useState<number>();
  const fixable = isValidating
    ? undefined
    : data?.findings.filter(({ replacement, sources }) => replacement !== null && sources.length > 0);
  const closed = useRef(false);

  async function fixAll() {
    for (const [at, { id }] of fixable!.entries()) {
      if (closed.current) return;
      setShare(at / fixable!.length);
      await request(`${path}/${id}`, "PATCH", { state: "accepted" }).catch((failure: ApiError) => {
        if (failure.code !== "finding_outdated") throw failure;
      });
    }
  }

  function close() {
    closed.current = true;
    onClose();
  }

  return (
    <FormDialog
      title={t("fixAll")}
      description={fixable && t("fixAllNote", { count: fixable.length })}
      action={t("fixAll")}
      disabled={!fixable?.length}
      onSubmit={fixAll}
      onClose={close}
    >
      <ErrorNote error={error} />
      {share !== undefined && <ProgressBar share={share} label={t("fixAll")} />}
    </FormDialog>
  );
}
