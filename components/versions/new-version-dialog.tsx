import { useTranslations } from "next-intl";
import { useState } from "react";
import { mutate } from "swr";
import { FormDialog } from "@/components/ui/dialog";
import { ProgressBar } from "@/components/ui/states";
import { useSendFile } from "@/components/upload/use-send-file";
import type { Document } from "@/lib/documents/schemas/documents";
import type { Revised } from "@/lib/versions/schemas";

interface Props {
  document: Document;
  /** For a file that could not be read, which has no work to keep. */
  title?: string;
  onSent?: () => void;
  onClose: () => void;
}

export function NewVersionDialog({ document, title, onSent, onClose }: Props) {
  const t = useTranslations();
  const sendFile = useSendFile();
  const [file, setFile] = useState<File>();
  const [share, setShare] = useState<number>();
  const path = `/api/documents/${document.id}`;
  async function send() {
    const sending = sendFile<Revised>(`${path}/file`, "PUT", file!, {}, setShare);
    const { unchanged } = await sending.finally(() => setShare(undefined));
    await mutate(path);
    onSent?.();
    if (unchanged) throw new Error(t("versions.unchanged"));
  }
  return (
    <FormDialog
      title={title ?? t("versions.upload")}
      description={title ? undefined : t("versions.uploadHint", { name: document.name })}
      action={t("versions.send")}
      disabled={!file}
      onSubmit={send}
      onClose={onClose}
    >
      <label className="flex cursor-pointer items-center gap-3 rounded-md border border-dashed border-edge/70 p-3 outline-accent focus-within:outline-2 hover:bg-desk">
        <input type="file" className="sr-only" onChange={({ target }) => setFile(target.files?.[0])} />
        <span className="shrink-0 font-medium text-accent">{t("versions.choose")}</span>
        <span className="min-w-0 flex-1 truncate text-muted">{file?.name}</span>
        {share !== undefined && <ProgressBar share={share} label={t("upload.uploading")} />}
      </label>
    </FormDialog>
  );
}
