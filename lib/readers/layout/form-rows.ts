const opensWithLabel = /^\p{sc=Han}[\p{sc=Han}/（）-]{1,8}[:：]/u;
const inSentence = /[，。；,;]/;

/** Whether a form's field ends where the next label starts. A row of fields that fills its line has not wrapped. */
export const partsFields = (before: string, after: string): boolean =>
  opensWithLabel.test(before) && opensWithLabel.test(after) && !inSentence.test(before);
