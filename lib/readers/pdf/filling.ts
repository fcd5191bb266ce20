import * as mupdf from "mupdf";
import { heightOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";

const unseen = mupdf.PDFAnnotation.IS_HIDDEN | mupdf.PDFAnnotation.IS_NO_VIEW;

const isTickBox = (field: mupdf.PDFWidget) => field.isCheckbox() || field.isRadioButton();

/** A tick is drawn from a symbol font, or as strokes, and an empty box has no text at all. */
function tickLine(field: mupdf.PDFWidget): Line {
  const state = field.getObject().get("AS");
  const ticked = !["", "Off"].includes(state.isName() ? state.asName() : field.getValue());
  const box = field.getBounds();
  return { text: ticked ? "☑" : "☐", box, fontSize: Math.min(10, heightOf(box)) };
}

function readTyped(typed: mupdf.PDFAnnotation[], bounds: mupdf.Rect, read: (drawing: mupdf.DisplayList) => Line[]) {
  const drawing = new mupdf.DisplayList(bounds);
  const device = new mupdf.DisplayListDevice(drawing);
  try {
    for (const each of typed) each.run(device, mupdf.Matrix.identity);
    device.close();
    return read(drawing);
  } finally {
    device.destroy();
    drawing.destroy();
  }
}

/** What was entered in a page's form fields or typed onto it. A PDF keeps that apart from the page's own text. */
export function readFilling(page: mupdf.Page, read: (drawing: mupdf.DisplayList) => Line[]): Line[] {
  if (!(page instanceof mupdf.PDFPage)) return [];
  const fields = page.getWidgets().filter((field) => !(field.getFlags() & unseen));
  const typed = [
    ...fields.filter((field) => (field.isText() && !field.isPassword()) || field.isChoice()),
    ...page.getAnnotations().filter((note) => note.getType() === "FreeText"),
  ];
  const lines = typed.length > 0 ? readTyped(typed, page.getBounds(), read) : [];
  return [...lines, ...fields.filter(isTickBox).map(tickLine)].map((line) => ({ ...line, filled: true }));
}
