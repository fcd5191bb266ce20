import { defineError, defineNotice, type Wording } from "@/lib/errors";

export const emptyFile = defineError("empty_file", 422, () => ({ en: "The file is empty.", zh: "文件是空的。" }));

export const noContent = defineError("no_content", 422, () => ({
  en: "The file opens, but it holds no text.",
  zh: "文件可以打开，但其中没有文字。",
}));

export const damagedFile = defineError("damaged_file", 422, (format: string, cause: Wording) => ({
  en: `This ${format} file is damaged: ${cause.en}. Save or download it again.`,
  zh: `该 ${format} 文件已损坏：${cause.zh}。请重新保存或下载后再试。`,
}));

export const unsupportedFormat = defineError("unsupported_format", 415, (format: Wording, advice: Wording) => ({
  en: `Factloom does not read ${format.en}. ${advice.en}`,
  zh: `Factloom 不支持${format.zh}。${advice.zh}`,
}));

export const passwordRequired = defineError("password_required", 422, () => ({
  en: "This PDF is encrypted. Enter its password to read it.",
  zh: "该 PDF 已加密，请输入密码后读取。",
}));

export const passwordWrong = defineError("password_wrong", 422, () => ({
  en: "That password does not open this PDF.",
  zh: "密码不正确，无法打开该 PDF。",
}));

export const overLimit = defineError("over_limit", 413, (what: Wording, limit: number, setting: string) => ({
  en: `${what.en}: the limit is ${limit.toLocaleString("en")}. An administrator can raise ${setting}.`,
  zh: `${what.zh}：上限为 ${limit}。管理员可调高 ${setting}。`,
}));

export const readerStopped = defineError("reader_stopped", 422, () => ({
  en: "Reading this took more time or memory than is allowed, so it was stopped. An administrator can allow more time with FACTLOOM_MAX_PAGE_SECONDS.",
  zh: "读取所需的时间或内存超出限制，已停止。管理员可调高 FACTLOOM_MAX_PAGE_SECONDS 以延长时限。",
}));

export const misnamed = defineNotice("misnamed_file", (ending: string) => ({
  en: `The name ends in ${ending}, but the file holds a web page or plain text. If a download failed, fetch it again.`,
  zh: `文件名以 ${ending} 结尾，但内容是网页或纯文本。如果是下载失败，请重新下载。`,
}));
