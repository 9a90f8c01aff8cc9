import type { Leg } from "./changes";
import type { Frame } from "./paint";
import { atLeast, atMost } from "./polyhedron";
import type { Position } from "./position";
import { abs, type Box, grown, max, min, type Square } from "./square";

const COLOURS = { red: "#c0281ccc", blue: "#0b63a8e0", green: "#0a8a44e0" };

export type Arrow = Leg & { colour: keyof typeof COLOURS };

/** The position's own arrows that may cross a box, wherever their ends lie. */
export function arrowsNear(position: Position, box: Box): Arrow[] {
  return position.arrows.flatMap(({ from, to }) => {
    const found = new Map<string, Arrow>();
    const add = (_: Square, values: bigint[]) =>
      found.set(values.join(), { from: from.at(values), to: to.at(values), colour: "red" });
    from.each(box, add);
    to.each(box, add);
    // One that passes through has an end on each side, along both axes. There may be no end of those.
    const straddles = (axis: number) => [
      [atMost(from.point[axis], box.high[axis]), atLeast(to.point[axis], box.low[axis])],
      [atMost(to.point[axis], box.high[axis]), atLeast(from.point[axis], box.low[axis])],
    ];
    for (const x of straddles(0)) {
      for (const y of straddles(1)) from.search([...x, ...y], { fuel: 1000, endless: 100n }, add);
    }
    return [...found.values()];
  });
}

/** The pixels at the ends of an arrow. An end far out is first moved in along it, in exact numbers. */
function ends({ view, box }: Frame, { from, to, endless }: Arrow): number[][] {
  const way = [0, 1].map((axis) => to[axis] - from[axis]);
  const axis = abs(way[0]) >= abs(way[1]) ? 0 : 1;
  const { low, high } = grown(box, 20n);
  const edge = way[axis] > 0n ? max(high[axis], to[axis]) : min(low[axis], to[axis]);
  const [left, top] = view.corner(low);
  return [from[axis], endless ? edge : to[axis]].map((at) => {
    const along = min(high[axis], max(low[axis], at)) - from[axis];
    const [x, y] = way.map((by, i) => Number((from[i] - low[i]) * 256n + (by * along * 256n) / way[axis]) / 256);
    return [left + (x + 0.5) * view.scale, top - (y - 0.5) * view.scale];
  });
}

export function paintArrow(frame: Frame, arrow: Arrow): void {
  const [{ pen, view }, { from, to }] = [frame, arrow];
  if ((from[2] !== view.layer && to[2] !== view.layer) || (from[0] === to[0] && from[1] === to[1])) return;
  const [[x0, y0], [x1, y1]] = ends(frame, arrow);
  const [length, width] = [Math.hypot(x1 - x0, y1 - y0), Math.max(2.5, view.scale / 7)];
  if (!(length > 0 && Math.hypot(x0, y0) < 1e6)) return;
  const tip = Math.max(length - view.scale / 4, length / 2);
  const neck = Math.max(0, tip - 2.6 * width);
  pen.save();
  pen.translate(x0, y0);
  pen.rotate(Math.atan2(y1 - y0, x1 - x0));
  pen.beginPath();
  const across = [0.5, 0.5, 1.5, 0, -1.5, -0.5, -0.5];
  for (const [at, along] of [0, neck, neck, tip, neck, neck, 0].entries()) pen.lineTo(along, across[at] * width);
  pen.fillStyle = COLOURS[arrow.colour];
  pen.fill();
  pen.restore();
}
