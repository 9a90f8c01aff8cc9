import { type Box, floorDivide, type Square, size } from "./square";

export type Pixel = readonly number[];

/** Pixels to a square. */
const [SMALLEST, LARGEST, LARGEST_FITTED] = [1.5, 120, 64];

/** The part of the board that is in sight. Only offsets from its middle become floating-point numbers. */
export class Viewport {
  /** The square in the middle, and the point of it that is the very middle. */
  middle: Square = [0n, 0n, 0n];
  private within = [0.5, 0.5];
  scale = 30;
  width = 0;
  height = 0;

  get layer(): bigint {
    return this.middle[2];
  }

  set layer(z: bigint) {
    this.middle = [this.middle[0], this.middle[1], z];
  }

  /** Drags the board by so many pixels. */
  pan([right, down]: Pixel): void {
    const moved = [this.within[0] - right / this.scale, this.within[1] + down / this.scale];
    this.middle = this.middle.map((at, axis) => at + BigInt(Math.floor(moved[axis] ?? 0)));
    this.within = moved.map((at) => at - Math.floor(at));
  }

  /** Keeps the point under the given pixel still. */
  zoom(factor: number, [x, y]: Pixel = [this.width / 2, this.height / 2]): void {
    const [right, down] = [x - this.width / 2, y - this.height / 2];
    this.pan([-right, -down]);
    this.scale = Math.min(LARGEST, Math.max(SMALLEST, this.scale * factor));
    this.pan([right, down]);
  }

  centre(square: Square): void {
    this.middle = square;
    this.within = [0.5, 0.5];
  }

  fit(box: Box, leastScale = SMALLEST): void {
    const [files, ranks] = size(box).map((count) => count + 2);
    this.middle = box.low.map((at, axis) => floorDivide(at + box.high[axis], 2n));
    this.within = [files, ranks].map((count) => (count % 2 ? 0.5 : 1));
    this.scale = Math.max(leastScale, Math.min(LARGEST_FITTED, this.width / files, this.height / ranks));
  }

  /** The pixel at the top left of a square. */
  corner(square: Square): [number, number] {
    const [x, y] = [0, 1].map((axis) => Number(square[axis] - this.middle[axis]) - this.within[axis]);
    return [this.width / 2 + x * this.scale, this.height / 2 - (y + 1) * this.scale];
  }

  squareAt([x, y]: Pixel): Square {
    const offsets = [x - this.width / 2, this.height / 2 - y];
    const along = (axis: number) => BigInt(Math.floor(offsets[axis] / this.scale + this.within[axis]));
    return [this.middle[0] + along(0), this.middle[1] + along(1), this.layer];
  }

  /** What is in sight, with a margin in pixels. */
  box(margin = 0): Box {
    return {
      low: this.squareAt([-margin, this.height + margin]),
      high: this.squareAt([this.width + margin, -margin]),
    };
  }
}
