import type { Square } from "./square";

export interface Move {
  piece: string;
  /** Its first square, those on which it turns, and its last. */
  path: Square[];
  /** In draughts, it takes what it passes over. */
  jumps?: boolean;
  /** Its last leg is given by the first hop, and never ends. The jumper leaves the board. */
  endless?: boolean;
  /** What a promotion, a castling or a capture en passant then leaves on some squares. */
  also?: { square: Square; piece?: string }[];
}

export interface Leg {
  from: Square;
  to: Square;
  endless?: boolean;
}

export function legsOf({ path, endless }: Pick<Move, "path" | "endless">): Leg[] {
  return path.slice(1).map((to, at) => ({ from: path[at], to, endless: endless && at === path.length - 2 }));
}

/** Whether one leg of a jump passes over a square. */
function jumpsOver({ from, to, endless }: Leg, square: Square): boolean {
  const [x, y] = [0, 1].map((axis) => (square[axis] - from[axis]) * (to[axis] > from[axis] ? 1n : -1n));
  return x === y && x % 2n === 1n && (endless || square[0] < to[0] === from[0] < to[0]);
}

/** What some moves have done to a position. */
export class Changes {
  /** Each square that a move has touched: its piece if any, and where that piece started. */
  readonly squares = new Map<string, { square: Square; piece?: string; home?: Square }>();
  /** The legs of the jumps. One may take infinitely many pieces, so they are not listed. */
  readonly swept: Leg[] = [];

  play(move: Move): void {
    const [from, to] = [move.path[0], move.path[move.path.length - 1]];
    const home = this.home(from);
    for (const leg of move.jumps ? legsOf(move) : []) {
      this.swept.push(leg);
      for (const [key, { square }] of this.squares) if (jumpsOver(leg, square)) this.squares.set(key, { square });
    }
    this.squares.set(from.join(), { square: from });
    if (!move.endless) this.squares.set(to.join(), { square: to, piece: move.piece, home });
    for (const change of move.also ?? []) this.squares.set(change.square.join(), change);
  }

  /** Where the piece now on a square started, if one may be there. */
  home(square: Square): Square | undefined {
    const changed = this.squares.get(square.join());
    if (changed) return changed.home;
    return this.isSwept(square) ? undefined : square;
  }

  isSwept(square: Square): boolean {
    return this.swept.some((leg) => jumpsOver(leg, square));
  }
}
