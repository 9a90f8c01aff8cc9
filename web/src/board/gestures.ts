import type { Pixel } from "./viewport";

export interface Gestures {
  hover(at: Pixel): void;
  tap(at: Pixel): void;
  /** A drag starts. If this gives true, it hovers as it goes and taps where it ends. */
  grab(at: Pixel): boolean;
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
  // Where a press began, until it is known what it drags, and whether that is a piece.
  let [start, isCarrying]: [Pixel | undefined, boolean] = [undefined, false];
  const pixel = (event: MouseEvent) => [event.offsetX, event.offsetY];
  const apart = (a: Pixel, b: Pixel) => Math.hypot(a[0] - b[0], a[1] - b[1]);

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    [travelled, start, isCarrying] = pointers.size ? [Infinity, undefined, false] : [0, pixel(event), false];
    pointers.set(event.pointerId, pixel(event));
  });
  element.addEventListener("pointermove", (event) => {
    const [before, now] = [pointers.get(event.pointerId), pixel(event)];
    if (!before) return gestures.hover(now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    travelled = Math.max(travelled, start ? apart(start, now) : 0);
    if (travelled <= SLOP) return;
    if (start) [start, isCarrying] = [undefined, gestures.grab(start)];
    if (isCarrying) gestures.hover(now);
    else if (other) gestures.zoom(Math.max(1, apart(now, other)) / Math.max(1, apart(before, other)), other);
    else gestures.drag([now[0] - before[0], now[1] - before[1]]);
    pointers.set(event.pointerId, now);
  });
  element.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId) && (isCarrying || travelled <= SLOP)) gestures.tap(pixel(event));
  });
  element.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  // A tap may scroll the page, and the click that follows it would then land on something else.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  const wheel = (event: WheelEvent) => {
    event.preventDefault();
    gestures.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), pixel(event));
  };
  element.addEventListener("wheel", wheel, { passive: false });
}
