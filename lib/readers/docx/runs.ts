import { toTex } from "../office/math";
import { formOf, RichText, shiftDigits, sideOf } from "../office/rich-text";
import { attribute, child, childrenNamed, valueOf, type XmlElement } from "../xml";
import { readDrawing } from "./drawings";
import { isContents, linkOf, stepField } from "./fields";
import type { Paragraph, Story } from "./story";
import { type Format, withRunProperties } from "./styles";
import { symbolOf } from "./symbols";

/** In a row that is cut, Word can mark the same page break on two lines of a paragraph. No page is this short. */
const shortestPage = 150;

interface Scope {
  story: Story;
  paragraph: Paragraph;
  format: Format;
  href?: string;
}

function write(text: string, { story, paragraph, format: base, href }: Scope, format: Format): void {
  if (!text || format.hidden) return;
  for (const field of story.fields) {
    if (!field.showing) return;
    href ??= field.href;
    paragraph.inContents ||= isContents(field);
  }
  const side = sideOf(format, paragraph.main);
  if (side) text = shiftDigits(text, side);
  paragraph.sinceBreak += text === "\n" ? shortestPage : text.length;
  if (text.trim()) {
    story.counter.fill();
    paragraph.allBold &&= format.bold === true;
    if (text.length > paragraph.longestRun && !(side && paragraph.main))
      [paragraph.main, paragraph.longestRun] = [format, text.length];
  }
  // What the paragraph's style gives to all its text is no emphasis.
  const form =
    format === base && !href
      ? undefined
      : formOf(
          { code: format.code && !base.code, bold: format.bold && !base.bold, italic: format.italic && !base.italic },
          href,
        );
  paragraph.texts.at(-1)!.add(text, story.counter.page, form);
  if (text === "\n") story.ruler?.endLine();
  else story.ruler?.write(text, format.size);
}

function textOf(element: XmlElement, run: XmlElement): string {
  switch (element.name) {
    case "t":
      if (!/[\n\r\uf020-\uf0ff]/.test(element.text)) return element.text;
      return element.text
        .replace(/[\r\n]+/g, " ")
        .replace(/[\uf020-\uf0ff]/g, (sign) =>
          symbolOf(attribute(child(child(run, "rPr"), "rFonts"), "ascii"), sign.charCodeAt(0)),
        );
    case "tab":
    case "ptab":
      return " ";
    case "br":
    case "cr":
      return "\n";
    case "noBreakHyphen":
      return "-";
    case "sym":
    case "symEx":
      return symbolOf(attribute(element, "font"), parseInt(attribute(element, "char") ?? "", 16));
    default:
      return "";
  }
}

function readRun(run: XmlElement, scope: Scope): void {
  const { story, paragraph } = scope;
  const properties = child(run, "rPr");
  const style = valueOf(properties, "rStyle");
  const format = withRunProperties(style ? { ...scope.format, ...story.styles.own(style) } : scope.format, properties);
  for (const element of run.children) {
    switch (element.name) {
      case "lastRenderedPageBreak":
        if (!story.ruler && (story.tableStyle === undefined || paragraph.sinceBreak > shortestPage))
          story.counter.startPage();
        paragraph.sinceBreak = 0;
        break;
      case "fldChar":
        write(stepField(story.fields, element), scope, format);
        break;
      case "instrText":
        if (story.fields.length > 0) story.fields.at(-1)!.instruction += element.text;
        break;
      case "drawing":
      case "pict":
      case "object":
        story.counter.fill();
        paragraph.sinceBreak = Infinity;
        if (!format.hidden) readDrawing(element, story, paragraph.attached);
        break;
      case "footnoteReference":
      case "endnoteReference":
      case "commentReference": {
        const note = story.citeNote?.(element, story);
        write(note?.mark ?? "", scope, scope.format);
        for (const block of note?.blocks ?? []) paragraph.attached.push(block);
        break;
      }
      case "ruby":
        readRuns(child(element, "rubyBase"), scope);
        break;
      default:
        if (element.name !== "br" || attribute(element, "type") !== "page") write(textOf(element, run), scope, format);
        else {
          paragraph.texts.at(-1)!.add("\n", story.counter.page);
          story.ruler?.breakPage();
          story.counter.breakHere();
        }
    }
  }
}

function writeMath(math: XmlElement, { story, paragraph }: Scope): void {
  story.counter.fill();
  const tex = toTex(math).trim();
  paragraph.texts.at(-1)!.add(tex, story.counter.page, { type: "math" });
  story.ruler?.place(tex.length * 2, /\\(frac|sum|int|begin)/.test(tex) ? 20 : 0);
}

/** Reads what a paragraph holds, with tracked changes accepted. Unknown wrappers are looked into, so no text is lost. */
export function readRuns(container: XmlElement | undefined, scope: Scope): void {
  for (const element of container?.children ?? []) {
    switch (element.name) {
      case "r":
        readRun(element, scope);
        break;
      case "hyperlink": {
        const [address, anchor] = [scope.story.part.address(attribute(element, "r:id")), attribute(element, "anchor")];
        readRuns(element, { ...scope, href: address && anchor ? `${address}#${anchor}` : address });
        break;
      }
      case "fldSimple":
        readRuns(element, { ...scope, href: linkOf(attribute(element, "instr") ?? "") ?? scope.href });
        break;
      case "oMath":
        writeMath(element, scope);
        break;
      case "oMathPara":
        for (const math of childrenNamed(element, "oMath")) {
          scope.paragraph.texts.push(new RichText());
          writeMath(math, scope);
        }
        scope.paragraph.texts.push(new RichText());
        break;
      case "pPr":
      case "sdtPr":
      case "del":
      case "moveFrom":
        break;
      default:
        readRuns(element, scope);
    }
  }
}
