import { useEffect, useRef } from "react";

/** Where an element was last put, so that the scroll event which this causes is not passed back. */
const putAt = new WeakMap<Element, number>();

function follow(element: Element, leader: Element) {
  element.scrollLeft = leader.scrollLeft;
  putAt.set(element, element.scrollLeft);
}

/** Props for an element that scrolls sideways together with the others of its group. */
export function useSharedScroll(group?: string) {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = ref.current!;
    if (group === undefined) return;
    const others = () =>
      [...document.querySelectorAll(`[data-scroll-group="${CSS.escape(group)}"]`)].filter((one) => one !== element);
    function lead() {
      if (putAt.get(element) === element.scrollLeft) return;
      putAt.delete(element);
      for (const other of others()) follow(other, element);
    }
    follow(element, others().find((one) => one.scrollLeft > 0) ?? element);
    element.addEventListener("scroll", lead);
    return () => element.removeEventListener("scroll", lead);
  }, [group]);
  return { ref, "data-scroll-group": group };
}
