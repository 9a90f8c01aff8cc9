import type { Changes } from "./changes";
import { nameOf, owner } from "./gadgets";
import { indicesOf, type Position } from "./position";
import { type Box, contains, type Square, size } from "./square";

/** The starting squares of one placing of a gadget, as far as they are on a sheet. */
export interface Area {
  gadget: string;
  name: string;
  squares: Square[];
}

/** The starting position in a box, listed once so that a small pan costs no new search. */
export class Sheet {
  /** Whether no piece was too hard to list. */
  readonly isWhole: boolean;
  private readonly files: number;
  private readonly start: (string | undefined)[];
  private known?: Area[];

  constructor(
    private readonly position: Position,
    readonly box: Box,
    private readonly labelled?: string[] | null,
  ) {
    const [files, ranks] = size(box);
    this.files = files;
    this.start = new Array(files * ranks).fill(undefined);
    this.isWhole = position.each(box, (square, piece) => {
      this.start[this.place(square)] = piece;
    });
  }

  private place([x, y]: Square): number {
    return Number(y - this.box.low[1]) * this.files + Number(x - this.box.low[0]);
  }

  /** A look-up of the pieces after some moves, by file and rank counted from a square of the sheet. */
  after(changes: Changes, origin: Square): (file: number, rank: number) => string | undefined {
    const [{ files, box }, first, pieces] = [this, this.place(origin), this.start.slice()];
    for (let at = 0; changes.swept.length && at < pieces.length; at++) {
      const square = () => [box.low[0] + BigInt(at % files), box.low[1] + BigInt(Math.floor(at / files))];
      if (pieces[at] && changes.isSwept(square())) pieces[at] = undefined;
    }
    for (const { square, piece } of changes.squares.values()) {
      if (contains(box, square)) pieces[this.place(square)] = piece;
    }
    return (file, rank) => pieces[first + rank * files + file];
  }

  get areas(): Area[] {
    this.known ??= this.findAreas();
    return this.known;
  }

  private findAreas(): Area[] {
    const { position, box, labelled } = this;
    const areas = new Map<string, Area>();
    const add = (gadget: number, indices: Map<number, bigint>, square: Square) => {
      const { name, indices: own } = position.gadgets[gadget];
      const key = `${gadget} ${own.map((index) => indices.get(index))}`;
      const area = areas.get(key) ?? { gadget: name, name: nameOf(position, { gadget, indices }), squares: [] };
      areas.set(key, area);
      area.squares.push(square);
    };
    for (const single of position.singles.filter((it) => contains(box, it.square))) {
      const gadget = owner(position, single.gadget, labelled);
      if (gadget !== undefined) add(gadget, new Map(), single.square);
    }
    for (const pattern of position.patterns) {
      const gadget = owner(position, pattern.gadget, labelled);
      if (gadget !== undefined) pattern.squares.each(box, (at, values) => add(gadget, indicesOf(pattern, values), at));
    }
    return [...areas.values()];
  }
}
