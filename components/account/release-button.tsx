import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useSession } from "@/components/api/hooks";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";

interface Props {
  kind?: "documents" | "checklists";
  id: string;
  name: string;
  onReleased?: () => unknown;
}

/** Shows only for the administrator. */
export function ReleaseButton({ kind = "documents", id, name, onReleased }: Props) {
  const t = useTranslations("account.holds");
  const [asking, setAsking] = useState(false);
  if (!useSession()?.user?.admin) return null;
  return (
    <>
      <Button onClick={() => setAsking(true)}>{t("release")}</Button>
      {asking && (
        <FormDialog
          danger
          title={t("releaseTitle", { kind })}
          description={t("confirm", { name })}
          action={t("release")}
          onSubmit={() => request(`/api/${kind}/${id}/release`, "POST").then(() => onReleased?.())}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
