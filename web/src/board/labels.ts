// Colours the gadgets that are in sight, and finds room for their names.

import { type Frame, RULER_HEIGHT, rulerWidth, tint } from "./paint";
import type { Position } from "./position";
import type { Area } from "./sheet";
import { contains } from "./square";

const COLOURS = ["#1f6fb5", "#b4530a", "#22803f", "#8347b5", "#0d7d85", "#b3306e", "#6f7210"];
const HEIGHT = 17;
/** How many squares of an area a name is tried beside, and how many areas of one gadget are named. */
const TRIES = 40;
/** The most pieces that the first name of a kind may hide. The others may hide none. */
const HIDDEN = 3;

export type ColouredArea = Area & { colour: string };

interface Spot {
  x: number;
  y: number;
  width: number;
}

export function areasInSight({ box }: Frame, position: Position, areas: Area[]): ColouredArea[] {
  const names = [...new Set(position.gadgets.map((gadget) => gadget.name))];
  return areas
    .map((area) => ({
      ...area,
      squares: area.squares.filter((square) => contains(box, square)),
      colour: COLOURS[names.indexOf(area.gadget) % COLOURS.length],
    }))
    .filter((area) => area.squares.length);
}

export function paintAreas(frame: Frame, areas: ColouredArea[]): void {
  for (const { squares, colour } of areas) tint(frame, squares, colour, 0.2);
}

/** Spots that touch the area, from its top down. */
function spots({ view }: Frame, { squares }: Area, width: number): Spot[] {
  const corners = squares.map((square) => view.corner(square)).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  const every = Math.ceil(corners.length / TRIES);
  const [across, down] = [(view.scale - width) / 2, (view.scale - HEIGHT) / 2];
  return corners
    .filter((_, at) => at % every === 0 || at === corners.length - 1)
    .flatMap(([x, y]) => [
      { x: x + across, y: y - HEIGHT - 1, width },
      { x: x + view.scale + 1, y: y + down, width },
      { x: x - width - 1, y: y + down, width },
      { x: x + across, y: y + view.scale + 1, width },
    ]);
}

function piecesUnder({ view, box, pieceAt }: Frame, { x, y, width }: Spot): number {
  const offset = (pixel: number[]) => view.squareAt(pixel).map((at, axis) => Number(at - box.low[axis]));
  const [low, high] = [offset([x + 1, y + HEIGHT - 1]), offset([x + width - 1, y + 1])];
  let pieces = 0;
  for (let file = low[0]; file <= high[0]; file++) {
    for (let rank = low[1]; rank <= high[1]; rank++) if (pieceAt(file, rank)) pieces++;
  }
  return pieces;
}

const meet = (a: Spot, b: Spot) =>
  a.x < b.x + b.width + 3 && b.x < a.x + a.width + 3 && Math.abs(a.y - b.y) < HEIGHT + 3;

/** Gives the names for which there was room. */
export function paintLabels(frame: Frame, areas: ColouredArea[]): string[] {
  const { pen, view } = frame;
  const left = rulerWidth(frame);
  const fits = ({ x, y, width }: Spot) =>
    x >= left && y >= 0 && x + width <= view.width && y + HEIGHT <= view.height - RULER_HEIGHT;
  Object.assign(pen, { font: "600 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  const placed: (Spot & Area)[] = [];
  const tried = new Map<string, number>();
  for (const area of areas) {
    const earlier = tried.get(area.gadget) ?? 0;
    tried.set(area.gadget, earlier + 1);
    if (earlier >= TRIES) continue;
    const [best] = spots(frame, area, pen.measureText(area.name).width + 10)
      .filter((spot) => fits(spot) && !placed.some((other) => meet(spot, other)))
      .map((spot) => ({ ...spot, hidden: piecesUnder(frame, spot) }))
      .sort((a, b) => a.hidden - b.hidden);
    if (!best || best.hidden > (placed.some((other) => other.gadget === area.gadget) ? 0 : HIDDEN)) continue;
    placed.push({ ...best, ...area });
    pen.beginPath();
    pen.roundRect(best.x, best.y, best.width, HEIGHT, 4);
    Object.assign(pen, { fillStyle: area.colour }).fill();
    Object.assign(pen, { fillStyle: "#fff" }).fillText(area.name, best.x + best.width / 2, best.y + HEIGHT / 2 + 0.5);
  }
  return placed.map((label) => label.name);
}
