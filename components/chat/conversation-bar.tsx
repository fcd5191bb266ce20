import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { ActionsMenu } from "@/components/ui/actions-menu";
import { IconButton } from "@/components/ui/button";
import { DeleteDialog, FormDialog } from "@/components/ui/dialog";
import { Field, Input, Select } from "@/components/ui/field";
import type { Chat, ChatProps } from "./use-chat";

export function ConversationBar({ chat, id, onOpen }: Omit<ChatProps, "scope"> & { chat: Chat }) {
  const t = useTranslations();
  const title = chat.conversations.find((one) => one.id === id)?.title;
  const busy = chat.ask.busy;
  return (
    <div className="flex items-center gap-1 border-b px-4 py-2">
      <Select
        aria-label={t("chat.conversations")}
        className="truncate"
        disabled={busy}
        value={title === undefined ? "" : id}
        onChange={(event) => onOpen(event.target.value || undefined)}
      >
        <option value="">{t("chat.new")}</option>
        {chat.conversations.map((one) => (
          <option key={one.id} value={one.id}>
            {one.title || t("chat.untitled")}
          </option>
        ))}
      </Select>
      <IconButton icon={Plus} label={t("chat.new")} disabled={!id || busy} onClick={() => onOpen(undefined)} />
      <ActionsMenu
        label={t("chat.actions")}
        editLabel={t("chat.rename")}
        disabled={!id || busy}
        edit={(close) => (
          <FormDialog title={t("chat.rename")} onSubmit={(values) => chat.rename(values.title)} onClose={close}>
            <Field label={t("common.name")}>
              <Input name="title" required maxLength={255} defaultValue={title} />
            </Field>
          </FormDialog>
        )}
        remove={(close) => (
          <DeleteDialog title={t("chat.deleteTitle")} description={title} onSubmit={chat.remove} onClose={close} />
        )}
      />
    </div>
  );
}
