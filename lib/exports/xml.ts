/** XML 1.0 has no way to write most control characters. */
export const escapeXml = (text: string) =>
  text.replace(/(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
