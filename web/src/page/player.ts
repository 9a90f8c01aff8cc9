import "./player.css";
import type { Arrow } from "../board/arrows";
import type { Board } from "../board/board";
import { Changes, legsOf } from "../board/changes";
import { button, fill, make, raised, unbroken } from "../dom";
import { describe, type Line } from "./line";
import type { Scene } from "./scene";

/** Milliseconds to a move. */
const PACE = 450;

/** Steps through a line on a board. */
export class Player {
  readonly element: HTMLElement;
  /** The button that each key presses. */
  readonly keys = {
    home: button("Start", "The start (Home)", () => this.step(0)),
    p: button("Back", "One move back (P)", () => this.step(this.ply - 1)),
    n: button("Next", "One move on (N)", () => this.step(this.ply + 1)),
    end: button("End", "The end (End)", () => this.step(this.line.moves.length)),
    c: button("Next choice", "On to Black's next choice (C)", () => this.step(this.nextChoice() + 1)),
    a: button("Play", "Play or pause (A)", () => this.run(!this.timer)),
  };
  line: Line;
  private ply = 0;
  private changes = new Changes();
  private scene?: Scene;
  private timer?: number;
  private readonly slider = make("input", { type: "range", min: "0", ariaLabel: "Half-moves played" });
  private readonly controls = make("div", { className: "controls" }, ...Object.values(this.keys), this.slider);
  private readonly banner = make("div", { className: "banner" });
  private readonly ordinal = make("output");
  private readonly value = make("p", { className: "value faint" }, "Value of the rest of this line ", this.ordinal);
  private readonly move = make("p", { className: "move", ariaLive: "polite" });
  private readonly note = make("p", { className: "note faint" });

  constructor(
    private readonly board: Board,
    private readonly main: Line,
  ) {
    this.line = main;
    this.slider.oninput = () => this.step(this.slider.valueAsNumber);
    const words = make("div", { className: "words" }, make("div", {}, this.move, this.note), this.value);
    this.element = make("section", { className: "player", ariaLabel: "The play" }, this.banner, words, this.controls);
  }

  /** Shows the board after so many plies, and leaves the view where it is. */
  seek(wanted: number): void {
    const { position, home, moves, values, note } = this.line;
    const ply = Math.max(0, Math.min(moves.length, wanted));
    if (ply < this.ply) [this.ply, this.changes] = [0, new Changes()];
    while (this.ply < ply) this.changes.play(moves[this.ply++]);
    if (this.line === this.main && this.scene?.ply !== ply) this.scene = undefined;

    const last = moves[ply - 1];
    const arrows = last ? legsOf(last).map((leg): Arrow => ({ ...leg, colour: "red" })) : [];
    const marks = this.scene?.ply === ply ? this.scene : { arrows, highlights: last?.path };
    this.board.show({ position, home, changes: this.changes, arrows: marks.arrows, highlights: marks.highlights });

    this.banner.hidden = !this.scene;
    this.value.hidden = ply >= values.length;
    fill(this.ordinal, ...raised(values[ply] ?? ""));
    fill(this.move, ...unbroken(describe(this.line, ply)));
    this.note.textContent = note;
    this.controls.hidden = !moves.length;
    Object.assign(this.slider, { max: moves.length, value: ply });
    this.keys.c.disabled = this.nextChoice() < 0;
    if (ply === moves.length) this.run(false);
  }

  /** Shows the board again, after something else has had the use of it. */
  repaint(): void {
    this.seek(this.ply);
  }

  pause(): void {
    this.run(false);
  }

  /** Brings the last move into view, or at the start the first view. */
  follow(): void {
    const path = this.line.moves[this.ply - 1]?.path;
    if (path) this.board.reveal(path[path.length - 1], path);
    else this.board.fit();
  }

  showScene(scene: Scene): void {
    const text = scene.line === this.main ? "Close" : "Main line";
    const close = button(text, "Back to the page's own line", () => this.closeScene());
    fill(this.banner, make("p", { role: "status" }, ...unbroken(scene.caption)), close);
    this.load(scene.line, scene.ply, scene);
    const squares = [...scene.highlights, ...scene.arrows.flatMap(({ from, to }) => [from, to])];
    if (squares.length) this.board.closeIn(squares);
    else this.follow();
  }

  /** Goes back to the main line. If the scene was on it, the board stays as it is. */
  closeScene(): void {
    const isAway = this.line !== this.main;
    this.load(this.main, isAway ? 0 : this.ply);
    if (isAway) this.follow();
  }

  private load(line: Line, ply: number, scene?: Scene): void {
    this.run(false);
    [this.line, this.scene, this.ply, this.changes] = [line, scene, 0, new Changes()];
    this.seek(ply);
  }

  private step(ply: number): void {
    this.run(false);
    this.seek(ply);
    this.follow();
  }

  private nextChoice(): number {
    return this.line.moves.findIndex((move, at) => at >= this.ply && move.choices);
  }

  private run(on: boolean): void {
    const advance = () => {
      this.seek(this.ply + 1);
      this.follow();
    };
    clearInterval(this.timer);
    this.timer = on && this.ply < this.line.moves.length ? window.setInterval(advance, PACE) : undefined;
    this.keys.a.textContent = this.timer ? "Pause" : "Play";
  }
}
