import { clusterColour, typeColours } from "./colours";
import type { Selection } from "./context";
import { labelSize, type Point, shorten } from "./layout";
import type { Project, Scene, SceneEdge, SceneNode } from "./scene";
import { pairOf } from "./use-view";

export interface Look {
  theme: ReturnType<typeof themeOf>;
  selection?: Selection;
  hovered?: SceneNode | SceneEdge;
  /** There is room to label every edge of the selected node. */
  roomy: boolean;
}

const arrowLength = 9;

/** A canvas needs a theme's colours as the browser has resolved them. */
export function themeOf(element: HTMLElement) {
  const resolve = (name: string) => {
    element.style.color = `var(--color-${name})`;
    return getComputedStyle(element).color;
  };
  return {
    font: getComputedStyle(element).fontFamily,
    line: resolve("line"),
    edge: resolve("edge"),
    muted: resolve("muted"),
    accent: resolve("accent"),
    paper: resolve("paper"),
    ink: resolve("ink"),
  };
}

/** An arrowhead that touches the rim of the node at `to`. */
function paintArrow(pen: CanvasRenderingContext2D, from: Point, to: Point, rim: number) {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const [x, y] = [to.x + rim * Math.cos(angle), to.y + rim * Math.sin(angle)];
  pen.beginPath();
  pen.moveTo(x, y);
  for (const side of [angle - 0.42, angle + 0.42])
    pen.lineTo(x + arrowLength * Math.cos(side), y + arrowLength * Math.sin(side));
  pen.fill();
}

/** Edges, then nodes, then their labels. Sizes stay the same at any zoom, so zooming in makes room. */
export function paint(pen: CanvasRenderingContext2D, { nodes, edges }: Scene, project: Project, look: Look): void {
  const { theme, selection, hovered, roomy } = look;
  const focus = selection && "node" in selection ? selection.node : undefined;
  const chosen = selection && "edge" in selection ? pairOf(selection.edge) : undefined;
  const labels: (Point & { text: string; colour: string; size: number; onTop: boolean })[] = [];

  for (const item of edges) {
    const { edge } = item;
    const [from, to, onTop] = [project(item.from), project(item.to), item === hovered];
    const [isChosen, isNear] = [pairOf(edge) === chosen, focus === edge.source || focus === edge.target];
    const isFaint = focus ? !isNear : item.from.node.cluster !== item.to.node.cluster;
    pen.strokeStyle = pen.fillStyle = isChosen || onTop ? theme.accent : isFaint ? theme.line : theme.edge;
    pen.lineWidth = isChosen || onTop ? 2.5 : Math.min(2, 1 + 0.1 * edge.links);
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
    if (edge.relation && (isNear || isChosen)) paintArrow(pen, from, to, item.to.size);
    if (!onTop && !isChosen && !(isNear && roomy)) continue;
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    labels.push({ ...middle, text: shorten(edge.relation).label, colour: theme.muted, size: labelSize - 1, onTop });
  }

  for (const item of nodes) {
    const { id, name, type, cluster } = item.node;
    const [{ x, y }, onTop] = [project(item), item === hovered];
    pen.fillStyle = cluster === undefined ? typeColours[type] : clusterColour(cluster);
    pen.beginPath();
    pen.arc(x, y, item.size + (onTop ? 2 : 0), 0, 2 * Math.PI);
    pen.fill();
    const [text, colour] = [onTop ? name : shorten(name).label, id === focus ? theme.accent : theme.ink];
    labels.push({ x, y: y + item.size + 0.85 * labelSize, text, colour, size: labelSize, onTop });
  }

  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  pen.strokeStyle = theme.paper;
  for (const { x, y, text, colour, size } of labels.sort((a, b) => Number(a.onTop) - Number(b.onTop))) {
    pen.font = `${size}px ${theme.font}`;
    pen.fillStyle = colour;
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }
}
