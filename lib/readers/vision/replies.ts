import type { Profile } from "./profiles";

interface PageReply {
  markdown: string;
  /** The turn that the model asks for, in degrees, or 0. */
  correction: number;
}

const correctionOf = (valid: unknown, degrees: unknown) =>
  /^false$/i.test(String(valid)) && [90, 180, 270].includes(Number(degrees)) ? Number(degrees) : 0;

function parseJson(text: string): PageReply | undefined {
  // TeX often comes with single backslashes, which JSON does not allow.
  const escaped = text.replace(/\\(["\\/nrt]|u[\da-f]{4})?/gi, (match, known?: string) =>
    known && !/^[NRTU]/.test(known) ? match : `\\${match}`,
  );
  try {
    const { natural_text: markdown, is_rotation_valid, rotation_correction } = JSON.parse(escaped);
    if (markdown !== null && typeof markdown !== "string") return undefined;
    return { markdown: markdown ?? "", correction: correctionOf(is_rotation_valid, rotation_correction) };
  } catch {
    return undefined;
  }
}

function parseFrontMatter(text: string): PageReply | undefined {
  const [matter] = /^---\n(?:\w+:.*\n)+---(?:\n|$)/.exec(text) ?? [];
  if (!matter) return undefined;
  const field = (name: string) => new RegExp(`^${name}: *(\\w+)`, "m").exec(matter)?.[1];
  const correction = correctionOf(field("is_rotation_valid"), field("rotation_correction"));
  return { markdown: text.slice(matter.length), correction };
}

/** Undefined for a broken reply. An empty text is a blank page. */
export function parseReply(reply: string, form: Profile["reply"]): PageReply | undefined {
  const text = reply.trim().replace(/^```(?:markdown|md|json|html)?\n([^]*)\n```$/, "$1");
  if (form === "json") return parseJson(text);
  return form === "front-matter" ? parseFrontMatter(text) : { markdown: text, correction: 0 };
}
