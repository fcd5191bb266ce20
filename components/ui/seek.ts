const interruptions = ["wheel", "touchstart", "pointerdown", "keydown"];
const patience = 10_000;
const restingFrames = 8;

/**
 * Brings a row of a virtual list into view, or the first <mark> in it. Rows load and change height on the way, so it
 * corrects itself each frame until the row rests. `onTakeOver` is told when the user next touches the list, since only
 * then is a scroll theirs. Returns a function that stops it.
 */
export function seekRow(scroller: HTMLElement, index: number, estimateTop: () => number, onTakeOver: () => void) {
  const deadline = performance.now() + patience;
  const listening = new AbortController();
  let rested = 0;
  let frame = requestAnimationFrame(step);

  function stop() {
    cancelAnimationFrame(frame);
    listening.abort();
    onTakeOver();
  }

  function step() {
    const row = scroller.querySelector(`[data-index="${index}"][data-loaded]`);
    const before = scroller.scrollTop;
    if (row) {
      const mark = row.querySelector("mark");
      if (rested === 0) mark?.scrollIntoView({ block: "nearest", inline: "nearest" });
      const view = scroller.getBoundingClientRect();
      const { top, bottom } = (mark ?? row).getBoundingClientRect();
      if (!mark) scroller.scrollTop += top - view.top;
      else if (top < view.top + 24 || bottom > view.bottom - 24) scroller.scrollTop += top - view.top - view.height / 4;
    } else scroller.scrollTop = estimateTop();
    rested = row && Math.abs(scroller.scrollTop - before) < 2 ? rested + 1 : 0;
    if (rested <= restingFrames && performance.now() < deadline) frame = requestAnimationFrame(step);
  }

  for (const name of interruptions) scroller.addEventListener(name, stop, { signal: listening.signal, passive: true });
  return stop;
}
