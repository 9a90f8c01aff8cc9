// Marks the squares that a piece can go to.

import type { Frame } from "./paint";
import { eachPoint } from "./polyhedron";
import { AXES, type Square } from "./square";

/** The squares one step or more from one. With no length, it has no end. */
export interface Ray {
  from: Square;
  step: Square;
  length?: bigint;
}

export function paintRays({ pen, view, box }: Frame, rays: Ray[]): void {
  Object.assign(pen, { fillStyle: "#0a8a44" }).beginPath();
  for (const { from, step, length } of rays) {
    const inSight = AXES.flatMap((axis) => [
      [from[axis] - box.low[axis], step[axis]],
      [box.high[axis] - from[axis], -step[axis]],
    ]);
    const bounds = [[-1n, 1n], ...(length === undefined ? [] : [[length, -1n]]), ...inSight];
    eachPoint(bounds, 1, { fuel: 10_000, endless: 1n }, ([steps]) => {
      const [x, y] = view.corner(from.map((at, axis) => at + steps * step[axis])).map((at) => at + view.scale / 2);
      pen.moveTo(x, y);
      pen.arc(x, y, Math.max(1, view.scale / 7), 0, 2 * Math.PI);
    });
  }
  pen.fill();
}
