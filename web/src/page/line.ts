// A line of play to step through, and words for its moves.

import { legsOf, type Move } from "../board/changes";
import { Position } from "../board/position";
import { abs, type Box, spell, toSquare } from "../board/square";
import { capital, count } from "../words";
import type { MoveJson, PageData } from "./data";

export type Ply = Move & Pick<MoveJson, "takes" | "check" | "choices">;

export interface Line {
  position: Position;
  home: Box;
  moves: Ply[];
  /** The value at the start and after each move, as far as it is known. */
  values: string[];
  /** The words for the last move, if it ends the game. */
  mate: string | null;
  /** What a reader must know so as not to take the line for more than it is. */
  note: string;
}

export const readMove = ({ from, via = [], to, also = [], ...rest }: MoveJson): Ply => ({
  ...rest,
  also: also.map(([square, piece]) => ({ square: toSquare(square), piece: piece ?? undefined })),
  path: [from, ...via, to].map(toSquare),
});

const REASONS = { set: "as set", claim: "as in the claim", smallest: "the smallest value allowed" };

export function mainLine(data: PageData): Line {
  const values = data.parameters.map(({ name, value, reason }) => `${name} = ${value}, ${REASONS[reason]}`);
  const notes = [
    values.length > 0 && `Shown for ${values.join("; ")}.`,
    data.is_opening && `The page holds only the first ${count(data.moves.length, "half-move")}.`,
  ];
  return {
    position: new Position(data),
    home: { low: toSquare(data.window[0]), high: toSquare(data.window[1]) },
    moves: data.moves.map(readMove),
    values: data.values,
    mate: data.mate,
    note: notes.filter(Boolean).join(" "),
  };
}

/** A jump takes what it passes over, and lands on an empty square. */
function describeJump(move: Ply): string {
  const legs = legsOf(move);
  const [{ from, to }] = legs;
  if (move.endless) return "jumps for ever, and leaves the board";
  const taken = legs.reduce((sum, leg) => sum + abs(leg.to[0] - leg.from[0]) / 2n, 0n);
  const over = from.map((at, axis) => (at + to[axis]) / 2n);
  const what = taken === 1n ? spell(over, 2) : `${taken} pieces`;
  return `jumps to ${spell(legs[legs.length - 1].to, 2)}, taking ${what}`;
}

/** The move that led to a ply. */
export function describe({ position, moves, mate }: Line, ply: number): string {
  const move = moves[ply - 1];
  if (!move) return `${capital(position.turn)} to move.`;
  const [from, to] = [move.path[0], move.path[move.path.length - 1]].map((at) => spell(at, position.dimensions));
  const action = move.jumps ? describeJump(move) : `${move.takes ? "takes" : "to"} ${to}`;
  const mark = (ply === moves.length && mate) || (move.check && "check");
  const chosen = move.choices ? ` Black chooses ${move.choices.join(", ")}.` : "";
  return `${ply} of ${moves.length}. ${capital(move.piece)} ${from} ${action}${mark ? `, ${mark}` : ""}.${chosen}`;
}
