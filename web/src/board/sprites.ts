/** The picture of each piece by its name, as paths in a square of side 100. */
export type Art = Record<string, { path: string; fill: string | null; stroke: string | null; width: number | null }[]>;

export function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

/** Pictures of pieces, each drawn once for the size in use. */
export class Sprites {
  private readonly images = new Map<string, HTMLCanvasElement>();

  constructor(readonly art: Art) {}

  get(piece: string, scale: number): HTMLCanvasElement {
    const side = Math.ceil(scale * devicePixelRatio);
    const known = this.images.get(piece);
    if (known?.width === side) return known;
    const image = Object.assign(document.createElement("canvas"), { width: side, height: side });
    const pen = Object.assign(penOf(image), { lineJoin: "round", lineCap: "round" });
    pen.scale(side / 100, side / 100);
    for (const { path, fill, stroke, width } of this.art[piece]) {
      if (fill) Object.assign(pen, { fillStyle: fill }).fill(new Path2D(path));
      if (stroke) Object.assign(pen, { strokeStyle: stroke, lineWidth: width }).stroke(new Path2D(path));
    }
    this.images.set(piece, image);
    return image;
  }
}
