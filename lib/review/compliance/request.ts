import { defineError } from "@/lib/errors";

export const unusableReply = defineError("unusable_review_reply", 502, () => ({
  en: "The model's reply was not in the form that was asked for.",
  zh: "模型的回复不符合要求的格式。",
}));

export const objectSchema = (properties: Record<string, object>) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});

/** The JSON object in a reply, whatever fence or words surround it. */
export function objectIn(reply: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(reply.slice(reply.indexOf("{"), reply.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
