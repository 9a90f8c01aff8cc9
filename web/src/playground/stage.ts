import { Board, type Picture } from "../board/board";
import { Position } from "../board/position";
import { type Box, encloses, grown, type Square, size, toSquare } from "../board/square";
import { fill, make } from "../dom";
import { readInteger } from "../page/destination";
import { Finder } from "../page/finder";
import { coalesced } from "./coalesced";
import { field, labelled, options, row } from "./controls";
import { type Engine, wordsOf } from "./engine/engine";
import type { BoardData, Values } from "./engine/jobs";
import { attempt } from "./notices";
import { isProof, type Project } from "./project";

/** What has the use of the board while its tab is open. */
export interface Mode {
  readonly element: HTMLElement;
  /** Puts its picture on the board. It is called when the tab opens, and when the position has changed. */
  paint(): void;
  /** Its tab closes. */
  leave?(): void;
  click?(square: Square, startsDrag: boolean): void;
  canDrag?(square: Square): boolean;
  press?(key: string): void;
}

/** A position, ready to be drawn. */
export interface Scenery {
  data: BoardData;
  position: Position;
  home: Box;
}

const toBox = ([low, high]: BoardData["home"]): Box => ({ low: toSquare(low), high: toSquare(high) });

export const sceneryOf = (data: BoardData): Scenery => ({ data, position: new Position(data), home: toBox(data.home) });

export const emptyPosition = (dimensions = 2) =>
  new Position({ dimensions, turn: "", pieces: [], families: [], gadgets: [], marks: [] });

/** With fewer pixels, a square is hard to hit. */
const LEAST_SCALE = 18;

const NOTHING: Picture = { position: emptyPosition(), home: grown({ low: toSquare([]), high: toSquare([]) }, 6n) };

/** The board, which follows the text, and the ways to pick and find things on it. */
export class Stage {
  readonly element: HTMLElement;
  readonly board: Board;
  /** The last position that could be built. */
  scenery?: Scenery;
  mode?: Mode;
  /** Called when the user picks another position, or other parameters. */
  onPick = () => {};
  readonly refresh = coalesced(() => this.fetch());
  /** What is unfolded of a recursive position. */
  private unfolded?: Box;
  private isNew = true;
  private finder?: Finder;
  private readonly picks = row();
  private readonly stale = make("p", { className: "stale", role: "status", hidden: true });
  private readonly finding = make("div");

  constructor(
    private readonly project: Project,
    private readonly engine: Engine,
  ) {
    this.board = new Board(NOTHING, {
      art: {},
      leastScale: LEAST_SCALE,
      onClick: (square, startsDrag) => this.mode?.click?.(square, startsDrag),
      canDrag: (square) => this.mode?.canDrag?.(square) ?? false,
      onView: (box) => this.unfold(box),
    });
    this.board.element.firstElementChild?.append(this.stale);
    this.board.element.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key !== "g") return this.mode?.press?.(event.key);
      event.preventDefault();
      this.finder?.focus();
    };
    const below = make("div", { className: "below" }, this.picks, this.finding);
    this.element = make("section", { className: "stage", ariaLabel: "The position" }, this.board.element, below);
  }

  get data(): BoardData | undefined {
    return this.scenery?.data;
  }

  /** What is in sight, as the engine spells a window. */
  get window(): string {
    return this.spell(this.board.box);
  }

  get unfoldedWindow(): string | undefined {
    return this.data?.unfolded ? this.spell(toBox(this.data.unfolded)) : undefined;
  }

  /** Shows a position, the file's unless another is given, with some marks on it. */
  show(marks: Partial<Picture> = {}, scenery = this.scenery): void {
    const { position, home } = scenery ?? NOTHING;
    this.board.show({ position, home, art: scenery?.data.art, ...marks });
  }

  /** For another file or position: the view starts afresh. */
  reset(): Promise<void> {
    [this.isNew, this.unfolded] = [true, undefined];
    return this.refresh();
  }

  /** It settles when that is on the board. */
  pick(position: string | undefined, set: Values = {}): Promise<void> {
    Object.assign(this.project, { position, set });
    const shown = this.reset();
    this.onPick();
    return shown;
  }

  private spell({ low, high }: Box): string {
    return [low, high].map((corner) => corner.slice(0, this.data?.dimensions ?? 2).join()).join(":");
  }

  private unfold(view: Box): void {
    const known = this.unfolded ?? (this.data?.unfolded && toBox(this.data.unfolded));
    if (!this.data?.unfolded || this.isNew || (known && encloses(known, view))) return;
    this.unfolded = grown(view, BigInt(Math.min(64, ...size(view))));
    this.refresh();
  }

  private async fetch(): Promise<void> {
    const [{ path, shown }, isNew] = [this.project, this.isNew];
    const window = this.unfolded && this.spell(this.unfolded);
    let [data, trouble]: [BoardData?, string?] = [];
    try {
      if (isProof(path)) trouble = "A proof file has no picture.";
      else data = await this.engine.run("board", shown, { window });
    } catch (error) {
      trouble = wordsOf(error).split("\n")[0];
    }
    if (path !== this.project.path || isNew !== this.isNew || trouble === "") return;
    // While the text has an error, the last good position stays.
    if (data || isNew) this.scenery = data && sceneryOf(data);
    this.stale.hidden = !trouble;
    this.stale.textContent = trouble ? `${this.scenery ? "The board is out of date. " : ""}${trouble}` : "";
    if (isNew) {
      this.show();
      this.board.fit();
    }
    this.mode?.paint();
    this.isNew &&= !data;
    // The board is painted first.
    requestAnimationFrame(() => setTimeout(() => this.furnish()));
  }

  private furnish(): void {
    const { scenery, board, project } = this;
    const onArrival = () => board.element.scrollIntoView({ block: "nearest" });
    this.finder = new Finder(board, scenery?.position ?? NOTHING.position, { beforeGadget() {}, onArrival });
    if (!this.finding.contains(document.activeElement)) fill(this.finding, this.finder.element);
    const { positions = [], parameters = [], name } = scenery?.data ?? {};
    const picker = make("select", { onchange: () => this.pick(picker.value) });
    options(
      picker,
      positions.map((it) => [it, it]),
      name,
    );
    const inputs = parameters.map(([parameter, value]) => {
      const set = () => this.pick(name, { ...project.set, [parameter]: `${readInteger(input.value)}` });
      const input = field({ value, size: 4, onchange: () => attempt(set) });
      return labelled(`${parameter} =`, input);
    });
    fill(this.picks, positions.length > 1 && labelled("Position", picker), ...inputs);
  }
}
