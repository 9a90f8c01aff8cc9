import { Changes } from "../../board/changes";
import { Sprites } from "../../board/sprites";
import { type Square, toSquare } from "../../board/square";
import { button, fill, make } from "../../dom";
import { faint, field, labelled, row } from "../controls";
import { attempt, copy } from "../notices";
import { emptyPosition, type Stage } from "../stage";
import { recall, store } from "../storage";
import { type Drawn, gadget } from "./diagram";

/** The most pieces that are taken from the position. */
const MOST = 3600;

/** A gadget that is drawn on an empty board, piece by piece. */
export class Drawing {
  readonly element: HTMLElement;
  /** By square, as in `1,2,0`. */
  private pieces = new Map<string, string>(JSON.parse(recall("drawing") ?? "[]"));
  private chosen?: string;
  private readonly palette = row();
  private readonly name = field({ value: "drawn", size: 10, oninput: () => this.paint() });
  private readonly text = make("pre", { ariaLabel: "The gadget's text" });

  constructor(
    private readonly stage: Stage,
    insert: (text: string) => void,
  ) {
    this.element = make(
      "div",
      { className: "drawing scroll", hidden: true },
      faint("Pick a piece, then click squares. A second click takes it off."),
      this.palette,
      row(
        button("Take the pieces in sight", "Start from the file's position", () => attempt(() => this.take())),
        button("Clear", "Take all pieces off", () => this.change(() => this.pieces.clear())),
      ),
      this.text,
      row(
        labelled("Name", this.name),
        button("Add to the file", "Put this at the end of the text", () => insert(this.text.textContent ?? "")),
        button("Copy", "Copy this text", () => copy(this.text.textContent ?? "", "The gadget")),
      ),
    );
  }

  /** Those that the file's game has. */
  private get drawn(): Drawn[] {
    const all = [...this.pieces].map(([at, piece]) => ({ square: toSquare(at.split(",")), piece }));
    return all.filter(({ piece }) => this.stage.data?.art[piece]);
  }

  paint(): void {
    const { letters = [], art = {}, dimensions = 2 } = this.stage.data ?? {};
    const [changes, sprites] = [new Changes(), new Sprites(art)];
    for (const it of this.drawn) changes.squares.set(it.square.join(), it);
    this.stage.show({ position: emptyPosition(dimensions), changes });
    this.text.textContent = gadget(this.name.value.trim() || "drawn", this.drawn, new Map(letters), dimensions);
    if (!this.chosen || !art[this.chosen]) this.chosen = letters[0]?.[0];
    const choose = (piece: string) => {
      this.chosen = piece;
      for (const it of this.palette.children) it.ariaPressed = `${it.ariaLabel === piece}`;
    };
    const choices = letters.map(([piece]) => {
      const properties = { ariaLabel: piece, title: piece, ariaPressed: `${piece === this.chosen}` };
      return make("button", { ...properties, onclick: () => choose(piece) }, sprites.get(piece, 32));
    });
    fill(this.palette, ...choices, !choices.length && faint("The file needs a position, which says what the game is."));
  }

  click(square: Square): void {
    const [key, { chosen }] = [square.join(), this];
    if (chosen)
      this.change(() => (this.pieces.get(key) === chosen ? this.pieces.delete(key) : this.pieces.set(key, chosen)));
  }

  private take(): void {
    const seen: [string, string][] = [];
    this.stage.scenery?.position.each(this.stage.board.box, (square, piece) => seen.push([square.join(), piece]));
    if (seen.length > MOST) throw new Error(`There are more than ${MOST} pieces in sight. Zoom in first.`);
    this.change(() => (this.pieces = new Map([...this.pieces, ...seen])));
  }

  private change(action: () => unknown): void {
    action();
    store("drawing", JSON.stringify([...this.pieces]));
    this.paint();
  }
}
