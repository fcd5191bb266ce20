import type { Part } from "../office/package";
import { attribute, childAt, descendants, parseFirst, type XmlElement } from "../xml";
import { placeholderOf, roleOf } from "./shapes";

/** What a placeholder takes from the slide's layout and master, nearest first. */
interface Inherited {
  shapes: (XmlElement | undefined)[];
  listStyles: (XmlElement | undefined)[];
}

function readTemplate(part: Part | undefined) {
  const xml = part?.text() ?? "";
  const first = (name: string) => part && parseFirst(xml, name, part.limits);
  return { part, shapes: descendants(first("spTree"), "sp"), bodyStyle: first("bodyStyle") };
}

/** Reads a layout or master when a placeholder first needs it, and once for all the slides that share it. */
export function startTemplates(): (slide: Part, shape: XmlElement) => Inherited {
  const known = new Map<string | undefined, ReturnType<typeof readTemplate>>();
  const template = (part?: Part) => known.get(part?.name) ?? known.set(part?.name, readTemplate(part)).get(part?.name)!;
  return (slide, shape) => {
    const layout = template(slide.byType("slideLayout"));
    const master = template(layout.part?.byType("slideMaster"));
    const [role, index] = [roleOf(shape), attribute(placeholderOf(shape), "idx")];
    const shapes = [
      layout.shapes.find((one) => attribute(placeholderOf(one), "idx") === index),
      master.shapes.find((one) => roleOf(one) === role),
    ];
    const own = shapes.map((model) => childAt(model, "txBody", "lstStyle"));
    return { shapes, listStyles: role === "body" ? [...own, master.bodyStyle] : own };
  };
}
