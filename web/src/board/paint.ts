// Paints the squares, the pieces and the rulers.

import type { Sprites } from "./sprites";
import { type Box, floorDivide, type Square, size } from "./square";
import type { Viewport } from "./viewport";

/** What one painting of the board needs. */
export interface Frame {
  pen: CanvasRenderingContext2D;
  view: Viewport;
  /** What is in sight. */
  box: Box;
  /** The piece at a file and rank, counted from the box's low corner. */
  pieceAt(file: number, rank: number): string | undefined;
  /** A colour of theme.css. */
  colour(name: string): string;
}

/** With fewer pixels to a square, pieces are dots and the board is plain. */
const DETAILED = 7;
const DOTS: Record<string, string> = { white: "#fff", red: "#c8322b", black: "#1a1a1a" };
export const RULER_HEIGHT = 20;

export function paintSquares({ pen, view, box: { low, high }, colour }: Frame): void {
  const { scale } = view;
  const [left, top] = view.corner([low[0], high[1]]);
  const [width, height] = [view.width + 2 * scale, view.height + 2 * scale];
  pen.fillStyle = colour(scale < DETAILED ? "dark" : "light");
  pen.fillRect(0, 0, width, height);
  if (scale < DETAILED) return;
  // Under the even-odd rule, alternate files and alternate ranks make a chequer.
  pen.beginPath();
  const first = Number((low[0] + high[1] + low[2]) & 1n);
  for (let x = left + scale; x < width; x += 2 * scale) pen.rect(x, top, scale, height);
  for (let y = top + first * scale; y < height; y += 2 * scale) pen.rect(left, y, width, scale);
  pen.fillStyle = colour("dark");
  pen.fill("evenodd");
}

export function paintPieces({ pen, view, box, pieceAt }: Frame, sprites: Sprites): void {
  const [{ scale }, [left, top], [files, ranks]] = [view, view.corner(box.low), size(box)];
  const blocks = new Map<string, Path2D>();
  for (let rank = 0; rank < ranks; rank++) {
    for (let file = 0; file < files; file++) {
      const piece = pieceAt(file, rank);
      if (!piece) continue;
      const [x, y] = [left + file * scale, top - rank * scale];
      if (scale >= DETAILED && piece !== "void") {
        pen.drawImage(sprites.get(piece, scale), x, y, scale, scale);
      } else {
        if (!blocks.has(piece)) blocks.set(piece, new Path2D());
        blocks.get(piece)?.rect(x, y, scale, scale);
      }
    }
  }
  for (const [piece, path] of blocks) {
    pen.fillStyle = DOTS[piece.split(" ")[0]] ?? sprites.art[piece][0].fill;
    pen.fill(path);
  }
}

export function tint({ pen, view }: Frame, squares: Square[], colour: string, alpha: number): void {
  Object.assign(pen, { fillStyle: colour, globalAlpha: alpha }).beginPath();
  for (const square of squares) if (square[2] === view.layer) pen.rect(...view.corner(square), view.scale, view.scale);
  pen.fill();
  pen.globalAlpha = 1;
}

export function paintCursor({ pen, view, colour }: Frame, square: Square): void {
  Object.assign(pen, { strokeStyle: colour("accent"), lineWidth: 2 });
  pen.strokeRect(...view.corner(square), view.scale, view.scale);
}

const RULER_FONT = "12px system-ui, sans-serif";
const shortened = (number: bigint) => (`${number}`.length > 14 ? `…${`${number}`.slice(-9)}` : `${number}`);

/** The width of the widest number on an axis. */
function room({ pen, box }: Frame, axis: number): number {
  pen.font = RULER_FONT;
  return Math.max(...[box.low, box.high].map((corner) => pen.measureText(shortened(corner[axis])).width));
}

export const rulerWidth = (frame: Frame) => room(frame, 1) + 8;

function* ticks({ view, box }: Frame, axis: number, pixels: number) {
  const every = BigInt([1, 2, 5, 10, 20, 50, 100, 200].find((squares) => squares * view.scale >= pixels) ?? 500);
  for (let at = floorDivide(box.low[axis], every) * every; at <= box.high[axis]; at += every) yield at;
}

export function paintRulers(frame: Frame): void {
  const { pen, view, box, colour } = frame;
  const [margin, bottom] = [rulerWidth(frame), view.height - RULER_HEIGHT];
  Object.assign(pen, { fillStyle: colour("paper"), globalAlpha: 0.88 });
  pen.fillRect(0, 0, margin, bottom);
  pen.fillRect(0, bottom, view.width, RULER_HEIGHT);
  Object.assign(pen, { fillStyle: colour("faint"), globalAlpha: 1, textBaseline: "middle", textAlign: "center" });
  for (const x of ticks(frame, 0, room(frame, 0) + 12)) {
    const across = view.corner([x, box.low[1]])[0] + view.scale / 2;
    const half = pen.measureText(shortened(x)).width / 2;
    // A number that the edge cuts short would read as another.
    if (half <= across && across <= view.width - half) pen.fillText(shortened(x), across, bottom + 11);
  }
  pen.textAlign = "right";
  for (const y of ticks(frame, 1, 24)) {
    const down = view.corner([box.low[0], y])[1] + view.scale / 2;
    if (6 < down && down < bottom - 6) pen.fillText(shortened(y), margin - 4, down);
  }
}
