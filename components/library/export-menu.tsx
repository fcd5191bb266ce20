import { Download } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { Language } from "@/lib/errors";
import { formatsInMenu } from "@/lib/exports/formats";

/** Downloads of the collection or the document at `path`. */
export function ExportMenu({ path, menu }: { path: string; menu: "collection" | "graph" }) {
  const t = useTranslations("library");
  const language = useLocale() as Language;
  return (
    <Menu trigger={<Button icon={Download}>{t("download")}</Button>}>
      {formatsInMenu(menu).map(({ name, label }) => (
        <MenuItem key={name} download={`${path}/export?format=${name}`}>
          {label[language]}
        </MenuItem>
      ))}
    </Menu>
  );
}
