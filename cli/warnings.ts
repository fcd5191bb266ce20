import type { Notice } from "@/lib/errors";
import { say } from "./terminal";

export interface WarnedPage {
  number: number;
  warnings?: Notice[];
}

/** Says each kind of warning once, in the words of the first page that has it. */
export function sayWarnings(file: string, pages: WarnedPage[]): void {
  const kinds = new Map<string, { notice: Notice; numbers: Set<number> }>();
  for (const { number, warnings = [] } of pages) {
    for (const notice of warnings) {
      if (!kinds.has(notice.code)) kinds.set(notice.code, { notice, numbers: new Set() });
      kinds.get(notice.code)!.numbers.add(number);
    }
  }
  for (const { notice, numbers } of kinds.values()) {
    const [[first], more] = [numbers, numbers.size - 1];
    const where = {
      en: more > 0 ? `${numbers.size} pages, from page ${first}` : `page ${first}`,
      zh: more > 0 ? `第 ${first} 页等 ${numbers.size} 页` : `第 ${first} 页`,
    };
    say({ en: `${where.en}: ${notice.en}`, zh: `${where.zh}：${notice.zh}` }, `${file}: `);
  }
}
