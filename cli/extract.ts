import PQueue from "p-queue";
import { type Config, loadConfig } from "@/lib/config";
import { toAppError } from "@/lib/errors";
import { parsePageRange } from "@/lib/readers/page-range";
import type { ExtractOptions, Extractor } from "./extractor";
import { expandInputs, type Input, outputPaths, writeResult } from "./files";
import { exitCodes, say, statedLanguage, wrongCall } from "./terminal";
import { sayWarnings } from "./warnings";

const filesAtOnce = 4;

/** Markdown needs no facts, and so no database. */
async function openExtractor(config: Config, options: ExtractOptions): Promise<Extractor> {
  if (options.format === "md") return (await import("./extract-text")).textExtractor(config, options);
  return (await import("./extract-facts")).factExtractor(config, options);
}

function summarise(files: Input[], statuses: string[]) {
  const [done, partial, failed] = ["done", "partial", "failed"].map((wanted) =>
    files.filter((_, index) => statuses[index] === wanted),
  );
  for (const { file } of partial!) say({ en: `partial: ${file}`, zh: `部分完成：${file}` });
  for (const { file } of failed!) say({ en: `failed: ${file}`, zh: `失败：${file}` });
  say({
    en: `${done!.length} done, ${partial!.length} partial, ${failed!.length} failed`,
    zh: `完成 ${done!.length} 个，部分完成 ${partial!.length} 个，失败 ${failed!.length} 个`,
  });
}

export async function extract(inputs: string[], options: ExtractOptions): Promise<number> {
  parsePageRange(options.pages);
  const files = expandInputs(inputs);
  if (files.length === 0) throw wrongCall({ en: "That folder holds no files.", zh: "该文件夹中没有文件。" });
  if (files.length > 1 && !options.out)
    throw wrongCall({ en: "Several files need --out DIR.", zh: "处理多个文件时需要指定 --out DIR。" });
  const targets = options.out ? outputPaths(files, options.out, `.${options.format}`) : [];
  const extractor = await openExtractor(loadConfig(), { ...options, lang: options.lang ?? statedLanguage });

  let ended = 0;
  const count = () => (files.length > 1 ? `[${++ended}/${files.length}] ` : "");
  async function extractOne(file: string, target?: string): Promise<string> {
    try {
      const { status, error, pages = [], content } = await extractor.extract(file);
      if (error) say(error, `${status === "failed" ? count() : ""}${file}: `);
      sayWarnings(file, pages);
      if (status !== "failed") await writeResult(content, target);
      if (status !== "failed" && target) say(`${file} -> ${target}`, count());
      return status;
    } catch (error) {
      // The reader of a pipe, such as `head`, has had enough.
      if ((error as NodeJS.ErrnoException).code === "EPIPE") return "done";
      say(toAppError(error).notice, `${count()}${file}: `);
      return "failed";
    }
  }

  const statuses = await new PQueue({ concurrency: filesAtOnce }).addAll(
    files.map(
      ({ file }, index) =>
        () =>
          extractOne(file, targets[index]),
    ),
  );
  await extractor.close();
  if (files.length > 1) summarise(files, statuses);
  if (statuses.includes("failed")) return exitCodes.failed;
  return statuses.includes("partial") ? exitCodes.partial : exitCodes.done;
}
