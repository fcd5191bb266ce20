import { ArrowUp, Square } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { Textarea } from "@/components/ui/field";
import type { Chat } from "./use-chat";

export function Composer({ chat: { ask, stop, busy }, initial = "" }: { chat: Chat; initial?: string }) {
  const t = useTranslations("chat");
  const [text, setText] = useState(initial);
  const question = text.trim();

  function send() {
    if (!question || busy) return;
    setText("");
    void ask.run(question, () => setText((typed) => typed || question));
  }

  return (
    <div className="flex items-end gap-2 p-3">
      <Textarea
        rows={2}
        maxLength={2_000}
        aria-label={t("question")}
        placeholder={t("question")}
        className="field-sizing-content max-h-40 min-h-10 resize-none"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          // Enter also confirms a word in an input method, which Safari reports only by the code 229.
          if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing || event.keyCode === 229) return;
          event.preventDefault();
          send();
        }}
      />
      {busy ? (
        <IconButton icon={Square} label={t("stop")} variant="plain" className="mb-1" onClick={() => stop.run()} />
      ) : (
        <IconButton
          icon={ArrowUp}
          label={t("send")}
          variant="primary"
          className="mb-1"
          disabled={!question}
          onClick={send}
        />
      )}
    </div>
  );
}
