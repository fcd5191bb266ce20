import { useLocale, useTranslations } from "next-intl";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/field";
import type { Language } from "@/lib/errors";
import { formatsInMenu } from "@/lib/exports/formats";
import { useDocument } from "./context";
import { useFactsLabel, useSave } from "./use-download";

const groups = ["text", "facts", "tables", "programs"] as const;

/** Every format of a document, by what it holds. */
export function FormatDialog({ onClose }: { onClose: () => void }) {
  const t = useTranslations("downloads");
  const language = useLocale() as Language;
  const { filtered } = useDocument();
  const factsLabel = useFactsLabel();
  const save = useSave();
  const isOfFacts = (format?: string) => formatsInMenu("facts").some(({ name }) => name === format);
  return (
    <FormDialog
      size="wide"
      title={t("all")}
      action={t("action")}
      onSubmit={({ format }) => save(format!, isOfFacts(format) ? filtered?.filter : undefined)}
      onClose={onClose}
    >
      <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2">
        {groups.map((group) => (
          <fieldset key={group} className="flex flex-col gap-2">
            <legend className="mb-2 text-xs text-muted">{group === "facts" ? factsLabel : t(`groups.${group}`)}</legend>
            {formatsInMenu(group).map(({ name, label }) => (
              <Checkbox
                key={name}
                type="radio"
                name="format"
                value={name}
                label={label[language]}
                defaultChecked={name === "txt"}
              />
            ))}
          </fieldset>
        ))}
      </div>
    </FormDialog>
  );
}
