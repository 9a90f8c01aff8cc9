// Small pieces of forms.

import { type Child, make } from "../dom";

export const labelled = (text: string, control: HTMLElement) => make("label", {}, make("span", {}, text), control);

export const row = (...children: Child[]) => make("div", { className: "row" }, ...children);

export const faint = (...children: Child[]) => make("p", { className: "faint" }, ...children);

export const field = (properties: Partial<HTMLInputElement>) =>
  make("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, ...properties });

export function options(select: HTMLElement, list: [value: string, text: string][], chosen?: string): void {
  select.replaceChildren(...list.map(([value, text]) => make("option", { value, selected: value === chosen }, text)));
}

export function form(submit: () => void, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: SubmitEvent) => {
    event.preventDefault();
    submit();
  };
  return make("form", { className: "row", onsubmit }, ...children);
}

/** A button that opens a list of others. */
export function menu(text: string, ...items: Child[]): HTMLElement {
  const list = make("div", { className: "menu", popover: "auto", onclick: () => list.hidePopover() }, ...items);
  const opener = make("button", { type: "button", popoverTargetElement: list }, `${text} ▾`);
  opener.onclick = () => {
    const { left, bottom } = opener.getBoundingClientRect();
    Object.assign(list.style, { left: `min(${left}px, 100vw - 16.5rem)`, top: `${bottom + 4}px` });
  };
  return make("span", {}, opener, list);
}
