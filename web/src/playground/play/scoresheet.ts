import { make, raised } from "../../dom";
import { valuesOf } from "./commentary";
import type { Node } from "./variations";

/** The half-moves that are listed on each side of the present one. */
const LISTED = 100;

/** The moves of the present variation, each with the value after it and the others that were tried. */
export function scoresheet(present: Node, playsWhite: boolean, goTo: (node: Node) => void): HTMLElement {
  const nodes = present.path.slice(1);
  const start = Math.max(0, nodes.length - LISTED);
  const later = [];
  for (let node = present.children[0]; node && later.length < LISTED; node = node.children[0]) later.push(node);
  const link = (node: Node, text: string) =>
    make("button", { onclick: () => goTo(node), ariaCurrent: node === present ? "step" : null }, text);
  const items = [...nodes.slice(start), ...later].map((node) => {
    const [{ value = "" } = {}] = valuesOf(node.analysis, playsWhite);
    const others = node.parent?.children.filter((it) => it !== node) ?? [];
    return make(
      "li",
      {},
      make("div", {}, link(node, `${node.analysis.written}`), make("span", {}, ...raised(value))),
      others.length > 0 && make("p", { className: "faint" }, "or ", ...others.map((it) => link(it, it.move))),
    );
  });
  return make("ol", { className: "scoresheet", ariaLabel: "The moves", start: start + 1 }, ...items);
}
