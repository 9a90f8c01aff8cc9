import type { Pixel } from "./viewport";

export interface Gestures {
  hover(at: Pixel): void;
  tap(at: Pixel): void;
  drag(by: Pixel): void;
  zoom(factor: number, at: Pixel): void;
}

/** A press that wanders no more pixels than this is a tap. */
const SLOP = 6;

/** Reads the mouse, the wheel and fingers. */
export function listen(element: HTMLElement, gestures: Gestures): void {
  // Where each finger, or the mouse with its button down, was last seen.
  const pointers = new Map<number, Pixel>();
  let travelled = 0;
  const pixel = (event: MouseEvent) => [event.offsetX, event.offsetY];
  const apart = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, pixel(event));
  });
  element.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pixel(event)];
    if (!before) return gestures.hover(now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) gestures.zoom(Math.max(1, apart(now, other)) / Math.max(1, apart(before, other)), other);
    else gestures.drag([now[0] - before[0], now[1] - before[1]]);
    travelled += apart(before, now);
    pointers.set(event.pointerId, now);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && travelled <= SLOP) gestures.tap(pixel(event));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    gestures.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pixel(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
}
