import type { Board } from "../board/board";
import { make } from "../dom";

const HELP = [
  ["← ↑ → ↓", "Move the cursor, by ten with Shift"],
  ["+ - 0", "Zoom in, zoom out, fit"],
  ["PgUp PgDn", "Change layer, in three dimensions"],
  ["L", "Show or hide the names of gadgets"],
  ["G", "Go to a square or a gadget; Escape leaves the box"],
  ["N P", "One move on, one move back"],
  ["Home End", "The start and the end of the play"],
  ["C", "On to Black's next choice"],
  ["A", "Play or pause"],
];

const SCROLLS = /^(Arrow|Page|Home$|End$)/;

/** Makes the keys work anywhere on the page, but for where they have a meaning of their own. */
export function bindKeys(board: Board, panel: HTMLElement, actions: Record<string, () => void>): void {
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target instanceof HTMLInputElement && (target.type !== "range" || key.startsWith("Arrow"))) return;
    if (SCROLLS.test(key) && target instanceof Node && panel.contains(target)) return;
    const action = actions[key.toLowerCase()];
    if (!action) return board.press(event);
    event.preventDefault();
    action();
  });
}

export function keyHelp(): HTMLElement {
  const rows = HELP.flatMap(([keys, what]) => [
    make("dt", {}, ...keys.split(" ").map((key) => make("kbd", {}, key))),
    make("dd", {}, what),
  ]);
  const mouse = make("p", {}, "Drag to pan. Scroll or pinch to zoom.");
  return make("details", { className: "keys" }, make("summary", {}, "Keys"), mouse, make("dl", {}, ...rows));
}
