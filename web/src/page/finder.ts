import "./finder.css";
import type { Board } from "../board/board";
import { chain, find, nameOf } from "../board/gadgets";
import type { Position } from "../board/position";
import { toSquare } from "../board/square";
import { button, make } from "../dom";
import { readDestination, USAGE } from "./destination";

export interface FinderOptions {
  /** Called before the board goes to a gadget, which may need its position put back. */
  beforeGadget(): void;
  onArrival(): void;
}

/** The Go box, and the list of a position's gadgets. */
export class Finder {
  readonly element: HTMLElement;
  private readonly input = make("input", {
    ariaLabel: "Square or gadget to go to",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  private readonly problem = make("p", { className: "problem", role: "alert" });

  constructor(
    private readonly board: Board,
    private readonly position: Position,
    private readonly options: FinderOptions,
  ) {
    const form = make("form", {}, this.input, make("button", { title: "Go to a square or a gadget (G)" }, "Go"));
    form.onsubmit = (event) => {
      event.preventDefault();
      this.go(this.input.value);
    };
    this.input.oninput = () => this.problem.replaceChildren();
    this.input.onkeydown = ({ key }) => {
      if (key === "Escape") this.leave();
    };

    // The outermost gadgets come first. One that places no piece has nowhere to go to.
    const depths = position.gadgets.map(({ name }, at) => ({ name, depth: chain(position, at).length }));
    const names = new Set(depths.sort((a, b) => a.depth - b.depth).map(({ name }) => name));
    const firsts = [...names].flatMap((name) => find(position, name) ?? []).map((it) => nameOf(position, it));
    const example = firsts.find((name) => name.includes("(")) ?? firsts.at(0);
    this.input.placeholder = `x, y${position.dimensions === 3 ? ", z" : ""}${example ? `  or  ${example}` : ""}`;
    const chips = firsts.map((name) => button(name, `Go to ${name}`, () => this.go(name)));
    this.element = make(
      "section",
      { className: "finder", ariaLabel: "Go to" },
      form,
      this.problem,
      make("div", { className: "gadgets" }, ...chips),
    );
  }

  focus(): void {
    this.input.focus();
    this.input.select();
  }

  private leave(): void {
    this.problem.replaceChildren();
    this.board.focus();
  }

  private go(text: string): void {
    this.input.value = text;
    try {
      const where = readDestination(text);
      if ("gadget" in where) this.goToGadget(where.gadget, where.arguments);
      else this.goToSquare(where.coordinates);
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.problem.textContent = error.message;
      this.problem.scrollIntoView({ block: "nearest" });
      return;
    }
    this.leave();
    this.options.onArrival();
  }

  private goToSquare(coordinates: bigint[]): void {
    if (coordinates.length < 2 || coordinates.length > this.position.dimensions) throw new RangeError(USAGE);
    this.board.goTo(toSquare(coordinates));
  }

  private goToGadget(name: string, values?: bigint[]): void {
    const placing = find(this.position, name, values);
    if (!placing) throw new RangeError(`This position has no ${name}${values ? `(${values.join(", ")})` : ""}.`);
    this.options.beforeGadget();
    this.board.goToGadget(placing);
  }
}
