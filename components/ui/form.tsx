import { useTranslations } from "next-intl";
import { type ComponentProps, type ReactNode, useState } from "react";
import { useAction } from "@/components/api/hooks";
import { Button } from "./button";
import { ErrorNote } from "./states";

/** A form's text fields, by name. */
export type Values = Record<string, string | undefined>;

export const linesOf = (text = ""): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);

type Props = Omit<ComponentProps<"form">, "onSubmit"> & {
  onSubmit: (values: Values, form: HTMLFormElement) => unknown;
};

/** Hands its values to `onSubmit` without leaving the page. */
export function Form({ onSubmit, ...props }: Props) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Values, event.currentTarget);
      }}
      {...props}
    />
  );
}

/** Stays at the foot of the window, under a form of any length. */
export function ActionBar({ error, children }: { error?: Error; children: ReactNode }) {
  return (
    <div className="sticky bottom-0 flex flex-wrap items-center justify-end gap-x-3 gap-y-2 border-t bg-desk py-3">
      <ErrorNote error={error} className="w-full" />
      {children}
    </div>
  );
}

interface SavedProps {
  /** For changes that no field reports. */
  unsaved?: boolean;
  onSave: (values: Values) => Promise<unknown>;
  children: ReactNode;
}

/** A page's form, above a bar that saves it and says whether it is saved. */
export function SavedForm({ unsaved, onSave, children }: SavedProps) {
  const t = useTranslations("common");
  const [state, setState] = useState<"unsaved" | "saved">();
  const save = useAction(async (values: Values) => {
    await onSave(values);
    setState("saved");
  });
  return (
    <Form className="flex flex-col gap-5" onChange={() => setState("unsaved")} onSubmit={save.run}>
      {children}
      <ActionBar error={save.error}>
        <span role="status" className="text-muted">
          {unsaved ? t("unsaved") : state && t(state)}
        </span>
        <Button type="submit" variant="primary" busy={save.busy}>
          {t("save")}
        </Button>
      </ActionBar>
    </Form>
  );
}
