import { readFile } from "node:fs/promises";
import { correctDocx, type EditedBlock } from "@/lib/exports/corrected/docx";
import { readDocx } from "@/lib/readers/docx/read";
import type { SourceFile } from "@/lib/readers/source";
import { addPage, endAssembly, startAssembly } from "@/lib/sections/assemble";
import { toStoredBlock } from "@/lib/store/blocks";

/** A stored block, with its text now if that was edited. */
export interface Original {
  origin: string;
  page: number;
  edited?: string;
}

function byOrigin<Item extends { origin: string | null }>(items: Item[]) {
  const groups = new Map<string | null, Item[]>();
  for (const item of items) (groups.get(item.origin) ?? groups.set(item.origin, []).get(item.origin)!).push(item);
  return groups;
}

/** An edit keeps only a digest of what it replaced, so the file is read again and its blocks are matched by that. */
export async function correct({ file, stored, pack }: { file: SourceFile; stored: Original[]; pack: boolean }) {
  const bytes = await readFile(file.path);
  const assembly = startAssembly();
  const blocks: (EditedBlock & { origin: string | null })[] = readDocx(bytes, file)
    .flatMap((page) => addPage(assembly, page))
    .concat(endAssembly(assembly))
    .map(toStoredBlock);
  const read = byOrigin(blocks);
  const lost = [...byOrigin(stored)].flatMap(([origin, alike]) => {
    if (read.get(origin)?.length !== alike.length) return alike.filter(({ edited }) => edited !== undefined);
    read.get(origin)!.forEach((block, at) => (block.edited = alike[at]!.edited));
    return [];
  });
  const corrected = correctDocx(bytes, file.limits, blocks);
  const unplaced = corrected.unplaced
    .concat(lost.map(({ page, edited }) => ({ page, before: "", quote: "", replacement: edited!, after: "" })))
    .sort((a, b) => a.page - b.page);
  return { applied: corrected.applied, unplaced, bytes: pack ? corrected.pack() : undefined };
}
