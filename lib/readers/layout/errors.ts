import { defineNotice } from "@/lib/errors";

export const pictureUnread = defineNotice("picture_unread", () => ({
  en: "This page has a picture whose text, if it has any, was not read. To include it, read the page again with OCR or a vision model.",
  zh: "本页有图片，其中如有文字则未读取。如需收录，请用 OCR 或视觉模型重新读取本页。",
}));

export const formulaFlattened = defineNotice("formula_flattened", () => ({
  en: "A formula on this page was written out on one line, and its parts may be out of order or missing. Check it against the original.",
  zh: "本页有公式已改写为单行文字，其各部分可能错位或缺失，请对照原件核对。",
}));

export const diagramFlattened = defineNotice("diagram_flattened", () => ({
  en: "A chart or diagram on this page is given as its labels alone. Look at the page for what each one belongs to.",
  zh: "本页的图表或示意图只保留了标注文字，各标注的对应关系请查看原页。",
}));

export const layerUnchecked = defineNotice("layer_unchecked", () => ({
  en: "This page is a scan, and its text is what another program recognised. Check figures against the original, or read the page again with OCR.",
  zh: "本页是扫描件，其文字由其他程序识别而来。请对照原件核对数字，或用 OCR 重新读取本页。",
}));
