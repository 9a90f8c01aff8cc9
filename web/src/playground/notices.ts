import { button, fill, make } from "../dom";
import { capital } from "../words";
import { wordsOf } from "./engine/engine";

/** The latest message that belongs to no panel. */
export const notices = make("div", { className: "notice", role: "alert", hidden: true });

export function notify(text: string, kind: "note" | "fault" = "note"): void {
  if (!text) return;
  const close = button("Close", "Close this message", () => Object.assign(notices, { hidden: true }));
  fill(Object.assign(notices, { hidden: false, className: `notice ${kind}` }), make("p", {}, text), close);
}

/** Runs an action of the user's, and tells them if it fails. */
export async function attempt(action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    notify(capital(wordsOf(error)), "fault");
  }
}

export async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`${what} is copied.`);
  } catch {
    notify(`The browser does not let this page copy. Here it is:\n${text}`);
  }
}
