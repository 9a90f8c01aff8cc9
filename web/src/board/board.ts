import "./board.css";
import { button, make } from "../dom";
import { type Arrow, arrowsNear, paintArrow } from "./arrows";
import { Changes } from "./changes";
import { chain, locate, nameOf, owner, type Placing, squaresOf } from "./gadgets";
import { listen } from "./gestures";
import { areasInSight, paintAreas, paintLabels } from "./labels";
import { type Frame, paintCursor, paintPieces, paintRulers, paintSquares, tint } from "./paint";
import type { Position } from "./position";
import { paintRays, type Ray } from "./rays";
import { Sheet } from "./sheet";
import { type Art, penOf, Sprites } from "./sprites";
import { type Box, contains, encloses, grown, hull, type Square, size, spell } from "./square";
import { Viewport } from "./viewport";

export interface BoardOptions {
  art: Art;
  /** The gadgets to name. With no list, the board chooses. */
  labelled?: string[] | null;
  /** A square was clicked or tapped, or Enter was pressed on it. A drag clicks both its ends. */
  onClick?(square: Square, startsDrag: boolean): void;
  /** Whether a drag from this square carries a piece, rather than the board. */
  canDrag?(square: Square): boolean;
  /** The fewest pixels to a square in the first view. */
  leastScale?: number;
  /** The board has been painted, with this in sight. */
  onView?(box: Box): void;
}

/** What a board shows. */
export interface Picture {
  position: Position;
  /** What Fit brings into view. */
  home: Box;
  changes?: Changes;
  highlights?: Square[];
  arrows?: Arrow[];
  /** Where a piece can go. */
  rays?: Ray[];
  /** Whether the gadget under the cursor is left unmarked. */
  isPlain?: boolean;
  /** In place of the pictures of the pieces so far. */
  art?: Art;
}

const ZOOM = 1.4;
/** With fewer pixels to a square, there are too many gadgets in sight to tell apart. */
const LABELLED = 4;
const ARROW_KEYS: Record<string, bigint[]> = {
  ArrowLeft: [-1n, 0n, 0n],
  ArrowRight: [1n, 0n, 0n],
  ArrowDown: [0n, -1n, 0n],
  ArrowUp: [0n, 1n, 0n],
};

/** A button with a sign on it, and a name for those who cannot see that. */
const signed = (sign: string, ariaLabel: string, key: string, action: () => void) =>
  Object.assign(button(sign, `${ariaLabel} (${key})`, action), { ariaLabel });

/** An infinite board on a canvas. It fills the room that `element` is given, and knows no rules. */
export class Board {
  readonly element: HTMLElement;
  private readonly canvas = make("canvas", {
    tabIndex: 0,
    role: "application",
    ariaLabel: "The board. Arrow keys move the cursor; plus and minus zoom.",
  });
  private readonly status = make("p", { role: "status" });
  private readonly layers = make("span");
  private readonly names = button("Names", "Name the gadgets (L)", () => this.toggleNames());
  private readonly view = new Viewport();
  private sprites: Sprites;
  private sheet?: Sheet;
  private cursor?: Square;
  private selected?: Placing;
  private request = 0;

  constructor(
    private picture: Picture,
    private readonly options: BoardOptions,
  ) {
    const { canvas, view } = this;
    this.sprites = new Sprites(options.art);
    this.names.ariaPressed = "true";
    this.layers.append(
      signed("Layer ↓", "Layer below", "Page Down", () => this.changeLayer(-1n)),
      signed("Layer ↑", "Layer above", "Page Up", () => this.changeLayer(1n)),
    );
    const tools = make(
      "div",
      { className: "tools" },
      this.layers,
      this.names,
      signed("−", "Zoom out", "-", () => this.zoom(1 / ZOOM)),
      signed("+", "Zoom in", "+", () => this.zoom(ZOOM)),
      button("Fit", "The first view (0)", () => this.fit()),
    );
    const bar = make("div", { className: "bar" }, this.status, tools);
    this.element = make("div", { className: "board" }, make("div", { className: "pane" }, canvas), bar);
    listen(canvas, {
      hover: (at) => this.point(view.squareAt(at)),
      tap: (at) => this.click(view.squareAt(at)),
      grab: (at) => {
        const isCarried = options.canDrag?.(view.squareAt(at)) ?? false;
        if (isCarried) this.click(view.squareAt(at), true);
        return isCarried;
      },
      drag: (by) => this.change(() => view.pan(by)),
      zoom: (factor, at) => this.change(() => view.zoom(factor, at)),
    });
    canvas.addEventListener("keydown", (event) => this.press(event));
    new ResizeObserver(() => this.redraw()).observe(canvas);
    this.show(picture);
  }

  /** What is in sight. */
  get box(): Box {
    this.measure();
    return this.view.box();
  }

  /** Leaves the view where it is. */
  show(picture: Picture): void {
    if (picture.position !== this.picture.position) this.sheet = this.selected = undefined;
    if (picture.art && picture.art !== this.sprites.art) this.sprites = new Sprites(picture.art);
    this.picture = picture;
    this.layers.hidden = picture.position.dimensions === 2;
    this.names.hidden = !picture.position.gadgets.length || this.options.labelled?.length === 0;
    this.redraw();
  }

  fit(box?: Box): void {
    this.cursor = this.selected = undefined;
    this.change(() => this.view.fit(box ?? this.picture.home, box ? undefined : this.options.leastScale));
  }

  goTo(square: Square): void {
    this.selected = undefined;
    this.view.centre(square);
    this.point(square);
  }

  goToGadget(placing: Placing): void {
    const { square, box } = locate(this.picture.position, placing);
    this.fit(box);
    this.selected = placing;
    this.point(square);
  }

  /** Zooms in on some squares, or on the first if they lie far apart, and puts the cursor there. */
  closeIn(squares: Square[]): void {
    const areNear = Math.max(...size(hull(squares))) <= 40;
    this.fit(grown(hull(areNear ? squares : [squares[0]]), 4n));
    this.point(squares[0]);
  }

  /** Puts the cursor on a square, and pans only if that or the others are out of sight. */
  reveal(square: Square, others: Square[] = []): void {
    this.measure();
    this.view.layer = square[2];
    const inner = this.view.box(-Math.min(40, this.view.scale));
    const all = hull([square, ...others.map(([x, y]) => [x, y, square[2]])]);
    if (size(all).some((side, axis) => side > size(inner)[axis])) {
      if (!contains(inner, square)) this.view.centre(square);
    } else if (!encloses(inner, all)) {
      this.view.centre(all.low.map((at, axis) => (at + all.high[axis]) / 2n));
    }
    this.point(square);
  }

  focus(): void {
    this.canvas.focus({ preventScroll: true });
  }

  /** Acts on a key if it is one of the board's. A page may pass on those pressed elsewhere. */
  press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const isSolid = this.picture.position.dimensions === 3;
    if (key in ARROW_KEYS) this.moveCursor(ARROW_KEYS[key].map((by) => (event.shiftKey ? 10n * by : by)));
    else if (key === "+" || key === "=") this.zoom(ZOOM);
    else if (key === "-") this.zoom(1 / ZOOM);
    else if (key === "0") this.fit();
    else if (key.toLowerCase() === "l") this.toggleNames();
    else if (key === "PageUp" && isSolid) this.changeLayer(1n);
    else if (key === "PageDown" && isSolid) this.changeLayer(-1n);
    else if (key === "Enter" && event.target === this.canvas && this.cursor) this.click(this.cursor);
    else return;
    event.preventDefault();
  }

  /** Call it when the theme changes. */
  redraw(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.draw();
    });
  }

  private measure(): void {
    Object.assign(this.view, { width: this.canvas.clientWidth, height: this.canvas.clientHeight });
  }

  private change(action: () => void): void {
    this.measure();
    action();
    // A cursor that is left behind would throw the view back at the next key.
    if (this.cursor && !contains(this.view.box(), this.cursor)) this.cursor = undefined;
    this.redraw();
  }

  private zoom(factor: number): void {
    this.change(() => this.view.zoom(factor));
  }

  private point(square: Square): void {
    this.view.layer = square[2];
    this.cursor = square;
    this.redraw();
  }

  private click(square: Square, startsDrag = false): void {
    this.selected = undefined;
    this.point(square);
    this.options.onClick?.(square, startsDrag);
  }

  private moveCursor(by: bigint[]): void {
    this.reveal((this.cursor ?? this.view.middle).map((at, axis) => at + by[axis]));
  }

  private changeLayer(by: bigint): void {
    this.view.layer += by;
    this.cursor &&= [this.cursor[0], this.cursor[1], this.view.layer];
    this.redraw();
  }

  private toggleNames(): void {
    this.names.ariaPressed = `${this.names.ariaPressed !== "true"}`;
    this.redraw();
  }

  /** Words for what is under the cursor, and the gadget that it came from. */
  private pointed(changes: Changes): { words?: string; placing?: Placing } {
    const { position } = this.picture;
    if (!this.cursor) return {};
    const [place, home] = [spell(this.cursor, position.dimensions), changes.home(this.cursor)];
    const found = home && position.at(home);
    if (!found) return { words: place };
    const { piece, indices } = found;
    const names = chain(position, found.gadget).map((gadget) => nameOf(position, { gadget, indices }));
    const gadget = owner(position, found.gadget);
    return {
      words: `${place} ${piece}${names.length ? ` of ${names.join(" › ")}` : ""}`,
      placing: gadget === undefined ? undefined : { gadget, indices },
    };
  }

  private draw(): void {
    const { canvas, view } = this;
    const { position, changes = new Changes(), highlights = [], arrows = [], rays = [] } = this.picture;
    this.measure();
    const box = view.box();
    if (!this.sheet || !encloses(this.sheet.box, box) || size(this.sheet.box)[0] > 8 * size(box)[0]) {
      this.sheet = new Sheet(position, view.box(200), this.options.labelled);
    }
    [canvas.width, canvas.height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
    const [pen, style] = [penOf(canvas), getComputedStyle(canvas)];
    pen.scale(devicePixelRatio, devicePixelRatio);
    const colour = (name: string) => style.getPropertyValue(`--${name}`);
    const frame: Frame = { pen, view, box, colour, pieceAt: this.sheet.after(changes, box.low) };

    const isNamed = this.names.ariaPressed === "true" && view.scale >= LABELLED;
    const areas = isNamed ? areasInSight(frame, position, this.sheet.areas) : [];
    const marked = [...highlights];
    for (const family of position.highlights) family.each(box, (square) => marked.push(square));
    const pointed = this.pointed(changes);
    const placing = this.selected ?? (this.picture.isPlain ? undefined : pointed.placing);

    paintSquares(frame);
    paintAreas(frame, areas);
    if (placing) tint(frame, squaresOf(position, placing, box), colour("accent"), 0.3);
    tint(frame, marked, "#f2c12e", 0.75);
    paintPieces(frame, this.sprites);
    const names = paintLabels(frame, areas);
    for (const arrow of [...arrowsNear(position, box), ...arrows]) paintArrow(frame, arrow);
    paintRays(frame, rays);
    if (this.cursor) paintCursor(frame, this.cursor);
    paintRulers(frame);

    const words = [
      position.dimensions === 3 && `Layer z = ${view.layer}`,
      pointed.words,
      !this.sheet.isWhole && "Some pieces here are too hard to list, and are not drawn.",
    ];
    const text = words.filter(Boolean).join(" · ");
    if (this.status.textContent !== text) this.status.textContent = this.status.title = text;
    // What a canvas shows cannot be read from outside, so the element says it too.
    const corner = `${[view.scale, ...view.corner(box.low)]}`;
    Object.assign(canvas.dataset, { window: `${box.low}:${box.high}`, corner, names: names.join(" ") });
    this.options.onView?.(box);
  }
}
