// Pieces on squares, as the text of a gadget.

import { hull, type Square, size, spell } from "../../board/square";

export interface Drawn {
  square: Square;
  piece: string;
}

/** Pieces that lie further apart are placed one by one. */
const WIDEST = 60;

function layer(pieces: Drawn[], letters: Map<string, string>, dimensions: number): string[] {
  const box = hull(pieces.map((it) => it.square));
  const [files, ranks] = size(box);
  if (Math.max(files, ranks) > WIDEST)
    return pieces.map((it) => `place ${it.piece} at ${spell(it.square, dimensions)}`);
  const rows = Array.from({ length: ranks }, () => Array<string>(files).fill("."));
  for (const { square, piece } of pieces) {
    rows[Number(box.high[1] - square[1])][Number(square[0] - box.low[0])] = letters.get(piece) ?? "?";
  }
  return [`diagram at ${spell(box.low, dimensions)} """`, ...rows.map((row) => `    ${row.join(" ")}`), '"""'];
}

export function gadget(name: string, pieces: Drawn[], letters: Map<string, string>, dimensions: number): string {
  const heights = [...new Set(pieces.map((it) => it.square[2]))].sort((a, b) => Number(a - b));
  const lines = heights.flatMap((z) =>
    layer(
      pieces.filter((it) => it.square[2] === z),
      letters,
      dimensions,
    ),
  );
  return `gadget ${name} {\n${lines.map((line) => `    ${line}\n`).join("")}}\n`;
}
