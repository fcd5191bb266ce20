import type { DraftBlock } from "@/lib/document/model";
import { attribute, child, childrenNamed, type XmlElement } from "../xml";
import { chartBlocks, labelOf } from "./charts";
import type { Part } from "./package";
import type { PageCollector } from "./pages";
import { plainBlock } from "./rich-text";

function smartArtBlocks(data: XmlElement, page: number): DraftBlock[] {
  const labels = childrenNamed(child(data, "ptLst"), "pt").map((point) => labelOf(child(point, "t")));
  return labels.filter(Boolean).map((label) => ({ ...plainBlock("list", label, page), level: 1, bullet: true }));
}

/** The blocks of an element that points to a picture, a chart or SmartArt; nothing for any other element. */
export function graphicBlocks(
  element: XmlElement,
  { part, collector, page }: { part: Part; collector: PageCollector; page: number },
  description: string,
): DraftBlock[] | undefined {
  const target = (name: string) => part.byId(attribute(element, name));
  if (element.name === "blip" || element.name === "imagedata") {
    const picture = target("r:embed") ?? target("r:id");
    return collector.figure(page, description, picture?.name, picture?.bytes);
  }
  if (element.name !== "chart" && element.name !== "relIds") return undefined;
  const data = (target("r:id") ?? target("r:dm"))?.xml();
  return data ? (element.name === "chart" ? chartBlocks : smartArtBlocks)(data, page) : [];
}
