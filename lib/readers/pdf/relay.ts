import * as mupdf from "mupdf";
import { runDrawing } from "./drawing";

export const textCalls = ["fillText", "strokeText"] as const;
export const otherCalls = [
  ...(["fillPath", "strokePath", "fillImage", "fillImageMask", "fillShade"] as const),
  ...(["clipPath", "clipStrokePath", "clipText", "clipStrokeText", "clipImageMask", "popClip"] as const),
  ...(["beginMask", "endMask", "beginGroup", "endGroup", "beginTile", "endTile"] as const),
] as const;
type Call = (typeof textCalls | typeof otherCalls)[number];

export const send = (device: mupdf.Device, call: Call, values: unknown[]) =>
  void (device[call] as (...values: unknown[]) => unknown).apply(device, values);

function release(value: unknown): void {
  // mupdf.js lends a shading without counting the loan, so to free it, now or when collected, would free it twice.
  if (value instanceof mupdf.Shade)
    (mupdf.Shade as unknown as { _finalizer: FinalizationRegistry<number> })._finalizer.unregister(value);
  else (value as { destroy?: () => void } | null)?.destroy?.();
}

/** Plays a drawing, and shows the calls that are named to `handle`. False if any of them failed. */
export function relay(
  drawing: mupdf.DisplayList,
  calls: readonly Call[],
  handle: (call: Call, values: unknown[]) => void,
): boolean {
  let failed = false;
  const handlerOf =
    (call: Call) =>
    (...values: unknown[]) => {
      // An error must not unwind through mupdf, which is in the middle of its drawing.
      try {
        if (!failed) handle(call, values);
      } catch {
        failed = true;
      } finally {
        values.forEach(release);
      }
    };
  runDrawing(drawing, new mupdf.Device(Object.fromEntries(calls.map((call) => [call, handlerOf(call)]))));
  return !failed;
}

/** A copy of a drawing without its text, or nothing if that fails. The caller destroys it. */
export function copyWithoutText(drawing: mupdf.DisplayList): mupdf.DisplayList | undefined {
  const copy = new mupdf.DisplayList(drawing.getBounds());
  const device = new mupdf.DisplayListDevice(copy);
  try {
    if (!relay(drawing, otherCalls, (call, values) => send(device, call, values))) return void copy.destroy();
    device.close();
    return copy;
  } finally {
    device.destroy();
  }
}
