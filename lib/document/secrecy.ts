/** Stands for the mark of a scan that could not be read. It holds the scan back as a real mark would. */
export const unknownMark = "?";

export const secrecyGrade = "[绝絕机機秘祕]密";

export const anyMark = new RegExp(`^(?:${secrecyGrade}|[${unknownMark}])$`);
