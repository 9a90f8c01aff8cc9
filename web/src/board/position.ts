import { Family, type FamilyJson } from "./family";
import { type Box, contains, type Integer, type Square, toSquare } from "./square";

/** What `PositionData` writes in src/render/viewer/data.rs. */
export interface PositionJson {
  dimensions: number;
  turn: string;
  pieces: [piece: string, square: Integer[], gadget: number | null][];
  families: (FamilyJson & { indices: number[]; gadget: number | null })[];
  gadgets: Gadget[];
  marks: { from: FamilyJson; to: FamilyJson | null }[];
}

/** A gadget, placed once for each value of the indices of the loops round it. */
export interface Gadget {
  name: string;
  arguments: { constant: Integer; terms: [index: number, by: Integer][] }[];
  indices: number[];
  parent: number | null;
}

/** The value of each loop's index, by its number. */
export type Indices = Map<number, bigint>;

interface Placed {
  piece: string;
  /** The innermost gadget that placed it, by its number. */
  gadget: number | null;
  /** Its place among the single pieces and then the families. */
  number: number;
}

export type Single = Placed & { square: Square };
export type Pattern = Placed & { squares: Family; indices: number[] };

export const indicesOf = (pattern: Pattern, values: bigint[]): Indices =>
  new Map(pattern.indices.map((index, at) => [index, values[at]]));

/** Single pieces and families of them. It is never expanded, so it may be infinite. */
export class Position {
  readonly dimensions: number;
  readonly turn: string;
  readonly singles: Single[];
  readonly patterns: Pattern[];
  readonly gadgets: Gadget[];
  readonly highlights: Family[];
  /** The two ends of a family of arrows have the same indices. */
  readonly arrows: { from: Family; to: Family }[];
  private readonly singleAt: Map<string, Single>;

  constructor(json: PositionJson) {
    this.dimensions = json.dimensions;
    this.turn = json.turn;
    this.singles = json.pieces.map(([piece, at, gadget], number) => ({ piece, square: toSquare(at), gadget, number }));
    this.singleAt = new Map(this.singles.map((single) => [single.square.join(), single]));
    this.patterns = json.families.map((it, at) => ({
      ...it,
      squares: new Family(it),
      number: json.pieces.length + at,
    }));
    this.gadgets = json.gadgets;
    this.highlights = json.marks.flatMap(({ from, to }) => (to ? [] : [new Family(from)]));
    this.arrows = json.marks.flatMap(({ from, to }) => (to ? [{ from: new Family(from), to: new Family(to) }] : []));
  }

  /** Visits the pieces in a box. The result is false if some were too hard to list. */
  each(box: Box, visit: (square: Square, piece: string) => void): boolean {
    for (const { square, piece } of this.singles) if (contains(box, square)) visit(square, piece);
    return this.patterns.map(({ squares, piece }) => squares.each(box, (at) => visit(at, piece))).every(Boolean);
  }

  at(square: Square): (Placed & { indices: Indices }) | undefined {
    const single = this.singleAt.get(square.join());
    if (single) return { ...single, indices: new Map() };
    for (const pattern of this.patterns) {
      const found = pattern.squares.first(pattern.squares.within({ low: square, high: square }));
      if (found) return { ...pattern, indices: indicesOf(pattern, found.values) };
    }
  }
}
