import { useTranslations } from "next-intl";
import { Select } from "@/components/ui/field";
import { useCollections } from "./use-collections";

export function CollectionOptions() {
  const t = useTranslations("library");
  const { collections = [] } = useCollections();
  return [{ id: "", name: t("all") }, ...collections].map(({ id, name }) => (
    <option key={id} value={id}>
      {name}
    </option>
  ));
}

/** Narrows a page to one collection. With a single collection there is nothing to choose. */
export function CollectionSelect({ value = "", onChange }: { value?: string; onChange: (id: string) => void }) {
  const t = useTranslations("library");
  const { collections = [] } = useCollections();
  if (collections.length < 2 && !value) return null;
  return (
    <div className="ml-auto w-36 shrink-0 sm:w-48">
      <Select aria-label={t("collection")} value={value} onChange={(event) => onChange(event.target.value)}>
        <CollectionOptions />
      </Select>
    </div>
  );
}
