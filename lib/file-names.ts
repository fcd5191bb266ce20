/** What a folder holds that nobody means to read: hidden files, Office's lock files, and Windows' own. */
export const isClutter = (name: string): boolean => /^(?:\.|~\$|(?:thumbs\.db|desktop\.ini)$)/i.test(name);
