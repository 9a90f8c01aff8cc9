import { make } from "../dom";
import type { Mode, Stage } from "./stage";
import { store } from "./storage";

/** One mode at a time is in sight, and has the board. */
export class Tabs {
  readonly element: HTMLElement;
  private readonly tabs: HTMLButtonElement[];

  constructor(
    private readonly stage: Stage,
    private readonly modes: Record<string, Mode>,
  ) {
    const names = Object.keys(modes);
    this.tabs = names.map((name) => make("button", { role: "tab", onclick: () => this.open(name) }, name));
    const list = make("div", { role: "tablist" }, ...this.tabs);
    list.onkeydown = ({ key, target }) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const tab = by && this.tabs.at((this.tabs.indexOf(target as HTMLButtonElement) + by) % names.length);
      if (!tab) return;
      tab.click();
      tab.focus();
    };
    const panels = names.map((ariaLabel) => Object.assign(modes[ariaLabel].element, { role: "tabpanel", ariaLabel }));
    this.element = make("section", { className: "work" }, list, ...panels);
  }

  /** An unknown name opens the first. */
  open(wanted?: string): void {
    const names = Object.keys(this.modes);
    const name = names.find((it) => it === wanted) ?? names[0];
    for (const [at, tab] of this.tabs.entries()) {
      const isOpen = names[at] === name;
      Object.assign(tab, { ariaSelected: `${isOpen}`, tabIndex: isOpen ? 0 : -1 });
      this.modes[names[at]].element.hidden = !isOpen;
    }
    store("tab", name);
    this.stage.mode?.leave?.();
    this.stage.mode = this.modes[name];
    this.stage.mode.paint();
  }
}
