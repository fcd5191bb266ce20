import { defineError, defineNotice, type Wording } from "@/lib/errors";

export const weightsMissing = defineError("ocr_weights_missing", 503, (folder: string, cause: Wording) => ({
  en:
    `Built-in OCR has no weights, and they could not be downloaded (${cause.en}). Run "factloom models" on the server ` +
    `(in a checkout, "node bin/factloom.mjs models"), with HF_ENDPOINT or MODELSCOPE_ENDPOINT set if you use a mirror. With no network, run it on another machine and copy its models folder ` +
    `to ${folder} (FACTLOOM_MODELS_DIR). Or set a vision model, in Settings or with OCR_BASE_URL. Then retry.`,
  zh:
    `内置 OCR 缺少模型文件，且无法下载（${cause.zh}）。请在服务器上运行“factloom models”（源码目录中为“node bin/factloom.mjs models”）；如需使用镜像，请先设置 HF_ENDPOINT 或 MODELSCOPE_ENDPOINT。` +
    `服务器无法联网时，可在另一台机器上运行该命令，再把模型目录复制到 ${folder}（FACTLOOM_MODELS_DIR）。` +
    `也可以在“设置”中或通过 OCR_BASE_URL 改用视觉模型。完成后请重试。`,
}));

export const weightsDamaged = defineError("ocr_weights_damaged", 500, (folder: string, detail: string) => ({
  en: `The OCR weights in ${folder} cannot be used (${detail}). Delete that folder, then run "factloom models" or copy it again.`,
  zh: `${folder} 中的 OCR 模型无法使用（${detail}）。请删除该目录，再运行“factloom models”或重新复制。`,
}));

export const ocrNotUsed = defineError("ocr_not_used", 422, () => ({
  en: "Built-in OCR has no folder for its weights.",
  zh: "未指定内置 OCR 的模型目录。",
}));

export const hardToRead = defineNotice("ocr_doubtful", () => ({
  en: "Built-in OCR found this page hard to read. Check it against the original, or read it with a vision model.",
  zh: "内置 OCR 对本页的识别把握不大。请对照原件核对，或改用视觉模型重新识别。",
}));

export const linesUnread = defineNotice("ocr_lines_unread", (count: number) => ({
  en: `Built-in OCR could not read ${count} ${count === 1 ? "line" : "lines"} on this page. A vision model may do better.`,
  zh: `本页有 ${count} 行文字内置 OCR 未能识别，可改用视觉模型重新识别。`,
}));

export const cellsDoubtful = defineNotice("ocr_cells_doubtful", (count: number) => ({
  en: `Built-in OCR is unsure of the print in ${count} table ${count === 1 ? "cell" : "cells"} on this page. Check the table against the original.`,
  zh: `本页表格中有 ${count} 个单元格内置 OCR 识别把握不大，请对照原件核对。`,
}));
