// Makes elements. A string only ever becomes a text node, so users' text stays text.

export type Child = Node | string | false | null | undefined;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(text: string, title: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", title, onclick }, text);
}

/** Text in which no line ends inside a square, an arrow or a value such as `n = 3`. */
export function unbroken(text: string): Child[] {
  const parts = text.split(/(\([^()]{1,24}\)|->|\b\w{1,12} = -?\d{1,12})/);
  return parts.map((part, at) => (at % 2 ? make("span", { className: "unbroken" }, part) : part));
}

/** An ordinal, or a statement of one, with its simple exponents raised. */
export function raised(text: string): Child[] {
  return text.split(/\^(\d+|ω)/).map((part, at) => (at % 2 ? make("sup", {}, part) : part));
}
