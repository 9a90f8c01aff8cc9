// A square is three BigInts, so it is exact however far out it lies.

export type Square = readonly bigint[];

/** The squares between two corners, both included. */
export interface Box {
  low: Square;
  high: Square;
}

/** An integer as `ich` writes it in JSON: beyond ±2^53, a string. */
export type Integer = number | string;

export const AXES = [0, 1, 2];

export const toSquare = (list: readonly (Integer | bigint)[]): Square => AXES.map((axis) => BigInt(list[axis] ?? 0));

export const spell = (square: Square, dimensions: number) => `(${square.slice(0, dimensions).join(", ")})`;

export const abs = (a: bigint) => (a < 0n ? -a : a);
export const min = (a: bigint, b: bigint) => (a < b ? a : b);
export const max = (a: bigint, b: bigint) => (a < b ? b : a);

/** The divisor must be positive. */
export const floorDivide = (a: bigint, b: bigint) => a / b - (a % b < 0n ? 1n : 0n);

export const contains = ({ low, high }: Box, square: Square) =>
  square.every((at, axis) => low[axis] <= at && at <= high[axis]);

export const encloses = (outer: Box, inner: Box) => contains(outer, inner.low) && contains(outer, inner.high);

/** How many files and ranks a box has. */
export const size = ({ low, high }: Box) => [0, 1].map((axis) => Number(high[axis] - low[axis]) + 1);

/** There must be at least one square. */
export function hull(squares: Square[]): Box {
  const corner = (pick: typeof min) => AXES.map((axis) => squares.map((it) => it[axis]).reduce(pick));
  return { low: corner(min), high: corner(max) };
}

/** With a margin round it, in the same layers. */
export function grown({ low, high }: Box, by: bigint): Box {
  return { low: [low[0] - by, low[1] - by, low[2]], high: [high[0] + by, high[1] + by, high[2]] };
}
