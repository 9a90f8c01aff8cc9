// Squares and moves as the user types them, and as the engine spells them.

import { type Square, toSquare } from "../../board/square";
import { readDestination } from "../../page/destination";

export const spelt = (square: Square, dimensions: number) => square.slice(0, dimensions).join();

/** The squares of a move that the engine has spelt. */
export const pathOf = (move: string): Square[] =>
  (move.match(/-?\d+(,-?\d+)+/g) ?? []).map((square) => toSquare(square.split(",")));

/** Each coordinate may be a sum, such as `2 + 10^12`. Throws an error whose message is for the user. */
export function readSquare(text: string): Square {
  const found = readDestination(text);
  if ("gadget" in found || ![2, 3].includes(found.coordinates.length))
    throw new RangeError("Write a square as in 5, -3.");
  return toSquare(found.coordinates);
}

export const readPath = (text: string): Square[] => text.split(/-?>|takes/).map(readSquare);
