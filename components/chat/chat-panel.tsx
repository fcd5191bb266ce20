import { MessagesSquare } from "lucide-react";
import { useTranslations } from "next-intl";
import { useEffect, useRef } from "react";
import { Empty, ErrorNote, Failed, Loading } from "@/components/ui/states";
import { Composer } from "./composer";
import { ConversationBar } from "./conversation-bar";
import { DocumentChoice } from "./document-choice";
import { DraftView, TurnView } from "./turn-view";
import { type ChatProps, useChat } from "./use-chat";

/** `typed` is a question to start with, not yet sent. */
export function ChatPanel({ typed, ...props }: ChatProps & { typed?: string }) {
  const t = useTranslations("chat");
  const chat = useChat(props);
  const { open, turns, draft } = chat;
  const log = useRef<HTMLDivElement>(null);
  const shown = turns.length + (draft ? 1 : 0);
  const [opening, writing] = [props.id, chat.busy];
  // The latest question goes to the top, so that its answer is read from the start.
  useEffect(() => {
    const latest = log.current?.querySelector<HTMLElement>("article:last-of-type");
    log.current?.scrollTo({ top: (latest?.offsetTop ?? 0) - 16 });
  }, [shown, opening, writing]);

  function renderBlank() {
    if (open.error) return <Failed error={open.error} retry={open.mutate} />;
    if (open.isLoading) return <Loading />;
    return (
      <Empty icon={MessagesSquare} title={t(props.scope.documentId ? "askDocument" : "askDocuments")}>
        {t("hint")}
      </Empty>
    );
  }

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      {(props.id || chat.conversations.length > 0) && <ConversationBar chat={chat} {...props} />}
      <div
        ref={log}
        role="log"
        tabIndex={0}
        aria-label={t("conversation")}
        aria-busy={writing}
        className="relative flex min-h-0 flex-1 flex-col gap-6 overflow-y-auto p-4 -outline-offset-2"
      >
        {shown === 0 && renderBlank()}
        {turns.map((turn) => (
          <TurnView key={turn.id} turn={turn} conversation={open.data!} />
        ))}
        {draft && <DraftView {...draft} />}
      </div>
      <ErrorNote error={chat.ask.error ?? chat.stop.error} className="mx-3 mb-3" />
      <div className="border-t">
        {!props.scope.documentId && <DocumentChoice chat={chat} collectionId={props.scope.collectionId} />}
        <Composer chat={chat} initial={typed} />
      </div>
    </div>
  );
}
