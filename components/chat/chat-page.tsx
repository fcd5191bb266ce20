"use client";

import clsx from "clsx";
import { useState } from "react";
import { AskFrame } from "@/components/search/ask-frame";
import { useAddress } from "@/components/ui/use-address";
import type { Citation } from "@/lib/chat/schemas";
import { ChatPanel } from "./chat-panel";
import { OpenCitationContext } from "./cited-link";
import { SourcePane } from "./source-pane";

export function ChatPage() {
  const [read, change] = useAddress();
  const collectionId = read("collection");
  const id = read("conversation");
  const [opened, setOpened] = useState<{ citation: Citation; conversation?: string }>();
  const citation = opened?.conversation === id ? opened?.citation : undefined;
  return (
    <div className="relative flex min-h-0 flex-1">
      <div className={clsx("flex min-h-0 min-w-0 flex-1 flex-col", citation && "max-lg:invisible")}>
        <AskFrame way="chat">
          <div className="flex min-h-0 flex-1 flex-col rounded-lg border bg-paper">
            <OpenCitationContext value={(one) => setOpened({ citation: one, conversation: id })}>
              <ChatPanel
                key={collectionId}
                scope={{ collectionId }}
                id={id}
                typed={read("q")}
                onOpen={(conversation) => change({ conversation, q: undefined })}
              />
            </OpenCitationContext>
          </div>
        </AskFrame>
      </div>
      {citation && (
        <SourcePane
          key={`${citation.documentId} ${citation.blockId} ${citation.start}`}
          citation={citation}
          onClose={() => setOpened(undefined)}
        />
      )}
    </div>
  );
}
