"use client";

import { useTranslations } from "next-intl";
import { useAddress } from "@/components/ui/use-address";
import { CollectionSelect } from "@/components/search/collection-select";
import { Page } from "@/components/ui/page";
import { ChatPanel } from "./chat-panel";

export function ChatPage() {
  const t = useTranslations("chat");
  const [read, change] = useAddress();
  const collectionId = read("collection");
  return (
    <Page
      fills
      title={t("title")}
      action={
        <div className="w-48 min-w-0">
          <CollectionSelect
            value={collectionId}
            onChange={(collection) => change({ collection, conversation: undefined })}
          />
        </div>
      }
    >
      <div className="flex min-h-0 flex-1 flex-col rounded-lg border bg-paper">
        <ChatPanel
          key={collectionId}
          scope={{ collectionId }}
          id={read("conversation")}
          onOpen={(conversation) => change({ conversation })}
        />
      </div>
    </Page>
  );
}
