import type { EndpointKind } from "@/lib/api/settings";
import { unknownMark } from "@/lib/document/secrecy";
import { defineError, notFound, type Wording } from "@/lib/errors";
import type { ChatModel } from "@/lib/models/model";
import { type DraftChecklist, markOfItems } from "@/lib/review/compliance/checklist";
import { findDocument, type StoredDocument, withDocument } from "@/lib/store/documents";
import { findHold, saveMark, saveRelease } from "@/lib/store/holds";
import { listPages, loadDrafts } from "@/lib/store/pages";
import { type Context, sourceFileOf } from "./context";
import type { Endpoints } from "./endpoints";
import { markOfFile } from "./hold-file";
import { markOfPage } from "./hold-marks";
import { isPrivate } from "./hold-network";
import { stopWaiting } from "./waiting";

function wordMark(mark: string): Wording {
  if (mark !== unknownMark) return { en: `is marked ${mark}`, zh: `标有“${mark}”` };
  return {
    en: "could not be checked for a mark of secrecy (the built-in OCR did not read its first page; `factloom models` fetches the weights)",
    zh: "未能检查是否涉密（内置 OCR 未能读取其首页，可运行 factloom models 获取权重）",
  };
}

/** `what` is a document's name, or words for something that quotes one. */
export const heldBack = defineError("held_back", 409, (what: string | Wording, mark: string, host: string) => {
  const { en, zh } = typeof what === "string" ? { en: `“${what}”`, zh: `“${what}”` } : what;
  return {
    en: `${en} ${wordMark(mark).en}, and the model server at ${host} is outside the private network. It is held back until an administrator releases it.`,
    zh: `${zh}${wordMark(mark).zh}，而模型服务 ${host} 不在内网。经管理员放行后才会发送。`,
  };
});

/** An endpoint's model, and its host if that is outside the private network. */
export async function locateModel(endpoints: Endpoints, kind: EndpointKind) {
  // One reading of the settings, so that the address that is judged is the one that is used.
  const settings = await endpoints.settings();
  const { baseUrl } = settings[kind];
  const outsideHost = baseUrl && !(await isPrivate(baseUrl)) ? new URL(baseUrl).host : undefined;
  return { model: await endpoints.model(kind, settings), outsideHost };
}

const searches = new Map<string, Promise<string | undefined>>();

/** The tasks of one document arrive together, and share one search. */
function searchFile(context: Context, document: StoredDocument): Promise<string | undefined> {
  const { id, options } = document;
  async function search() {
    const mark = await markOfFile(sourceFileOf(context, document), context.config.modelsDir, options.pages);
    await withDocument(context.db, id, (trx) => saveMark(trx, id, mark ?? null));
    return mark;
  }
  if (!searches.has(id))
    searches.set(
      id,
      search().finally(() => searches.delete(id)),
    );
  return searches.get(id)!;
}

/** A private vision model may have read a mark on a scan where the built-in readers could not. */
async function searchFirstReading({ db }: Context, id: string): Promise<string | undefined> {
  const [page] = await listPages(db, id, { limit: 1 });
  if (!page?.reader || page.reader === "native") return undefined;
  const mark = markOfPage({ number: page.number, blocks: (await loadDrafts(db, id, [page.number])).get(page.number)! });
  if (mark) await withDocument(db, id, (trx) => saveMark(trx, id, mark));
  return mark;
}

/** The mark that holds a document back, if it has one and was not released. A scan that was not read is tried again. */
export async function markOfDocument(context: Context, document: StoredDocument): Promise<string | undefined> {
  const hold = await findHold(context.db, document.id);
  if (hold?.released) return undefined;
  const mark = hold && hold.mark !== unknownMark ? hold.mark : await searchFile(context, document);
  if (mark && mark !== unknownMark) return mark;
  return (await searchFirstReading(context, document.id)) ?? mark ?? undefined;
}

async function requireUnheld(context: Context, id: string, host: string): Promise<void> {
  const document = await findDocument(context.db, id);
  if (!document) throw notFound();
  const mark = await markOfDocument(context, document);
  if (mark) throw heldBack(document.name, mark, host);
}

/** A checklist's items go to the model too, and they may quote a marked policy. */
export function requireUnmarked({ name, items }: DraftChecklist, outsideHost?: string): void {
  const mark = markOfItems(items);
  const what = { en: `The checklist “${name}” comes from a file that`, zh: `清单“${name}”的来源文件` };
  if (mark && outsideHost) throw heldBack(what, mark, outsideHost);
}

/** For work that learns only later which documents it will send. `clear` throws `heldBack` for a held one. */
export async function guardedModel(context: Context, kind: EndpointKind) {
  const { model, outsideHost } = await locateModel(context.endpoints, kind);
  async function clear(documentIds: string[]) {
    if (outsideHost) for (const id of new Set(documentIds)) await requireUnheld(context, id, outsideHost);
  }
  return { model, outsideHost, clear };
}

/** The model that a document's content may go to, if that endpoint is set. Throws `heldBack`. */
export async function modelFor(context: Context, kind: EndpointKind, id: string): Promise<ChatModel | undefined> {
  const { model, clear } = await guardedModel(context, kind);
  await clear([id]);
  return model;
}

export async function releaseDocument(context: Context, id: string): Promise<void> {
  await withDocument(context.db, id, (trx) => saveRelease(trx, id));
  for (const kind of ["ocr", "llm"] as const) await stopWaiting(context, id, kind);
}
