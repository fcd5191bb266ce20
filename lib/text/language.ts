import type { Language } from "@/lib/errors";

export const hasHan = (text: string): boolean => /[\u3400-\u9fff]/.test(text);

/** Chinese when Han characters outweigh the words in other scripts, so a Chinese line full of acronyms stays Chinese. */
export function languageOf(text: string): Language {
  const characters = text.length - text.replace(/\p{Script=Han}+/gu, "").length;
  const words = text.match(/[A-Za-z]{2,}/g)?.length ?? 0;
  return characters > 0 && characters >= words ? "zh" : "en";
}
