import { defineNotice } from "@/lib/errors";

export const pictureUnread = defineNotice("picture_unread", () => ({
  en: "This page has a picture whose text, if it has any, was not read. To include it, read the page again with OCR or a vision model.",
  zh: "本页有图片，其中如有文字则未读取。如需收录，请用 OCR 或视觉模型重新读取本页。",
}));
